"""Plays a ProTracker module of one pattern, with one looped note of a square wave."""

import struct
from pathlib import Path

import kit
import pygame

instrument = struct.pack(">22sHBBHH", b"square", 16, 0, 64, 0, 16)
header = bytes(20) + instrument.ljust(31 * 30, b"\0") + b"\x01\x7f" + bytes(128) + b"M.K."
pattern = b"\x01\xac\x10\x00".ljust(1024, b"\0")
Path("tune.mod").write_bytes(header + pattern + b"\x60" * 16 + b"\xa0" * 16)
kit.start()
pygame.mixer.music.load("tune.mod")
pygame.mixer.music.play()
kit.show()
