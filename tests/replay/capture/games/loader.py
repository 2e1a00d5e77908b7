"""Shows the progress of a thread that loads, and that it never joins."""

import random
import threading

import kit

kit.start()
loaded = []
loader = threading.Thread(target=lambda: loaded.extend(random.random() for _ in range(200_000)))
loader.start()
for _ in range(5):
    kit.show(len(loaded), loader.is_alive(), random.random())
