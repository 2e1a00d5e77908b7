"""A key press in frame 5 is the end of it, in the way that its argument says."""

import faulthandler
import os
import signal
import sys
from pathlib import Path

import kit
import pygame


def fail(how, lives):
    if how == "raise":
        return 1 / lives
    if how == "crash":
        return faulthandler._sigsegv()
    if how == "exit":
        return sys.exit(3)
    if how == "kill":
        return os.kill(os.getpid(), signal.SIGKILL)
    kit.outside(Path("hanging").touch)
    while True:
        pygame.time.wait(5)


kit.start()
for frame in range(9):
    if frame == 5:
        kit.send(pygame.KEYDOWN, key=pygame.K_x)
    if pygame.event.get(pygame.KEYDOWN):
        fail(sys.argv[1], lives=0)
    kit.show(frame)
