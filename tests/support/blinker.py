"""A pygame program to capture. It keeps an uneven pace, and beeps whenever it turns white."""

import os
import threading
from array import array

import pygame

SIZE = 33, 17
FRAMES = 48
FLASHES = 10, 25, 40
BLUE = 200


def press_keys(frame):
    """Stands in for the player, so only while it is captured."""
    events = {
        5: (pygame.KEYDOWN, {"key": pygame.K_LEFT}),
        8: (pygame.KEYUP, {"key": pygame.K_LEFT}),
        12: (pygame.MOUSEBUTTONDOWN, {"pos": (20, 5), "button": 1}),
    }
    if os.environ.get("PLAYER") and frame in events:
        event = pygame.event.Event(*events[frame])
        thread = threading.Thread(target=pygame.event.post, args=[event])
        thread.start()
        thread.join()


def main():
    pygame.mixer.pre_init(22050, -16, 1, allowedchanges=0)
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    beep = pygame.mixer.Sound(buffer=array("h", ([12000] * 20 + [-12000] * 20) * 25))
    for frame in range(FRAMES):
        press_keys(frame)
        pygame.event.get()
        screen.fill("white" if frame in FLASHES else (4 * frame, 0, BLUE))
        screen.set_at((0, 0), "green")
        if frame in FLASHES:
            beep.play()
        pygame.display.flip()
        pygame.time.wait(50 if frame in FLASHES else 4 if frame < 24 else 25)


if __name__ == "__main__":
    main()
