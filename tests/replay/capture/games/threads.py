import sys
import threading

import kit

kit.start()
loaded, done = [], threading.Event()
loader = threading.Thread(target=lambda: loaded.append(open("level.txt").read()))
loader.start()
loader.join()
if sys.argv[1:] == ["free"]:
    threading.Thread(target=done.wait).start()
kit.show(loaded)
done.set()
