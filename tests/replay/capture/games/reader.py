"""Reads an open file as it goes, as a font does."""

import kit

kit.start()
with open(kit.__file__, "rb", buffering=0) as file:
    for _ in range(100):
        kit.show(file.read(3))
