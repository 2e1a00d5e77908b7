"""A pygame game at 1280×720 for `capture` to record: a scrolling backdrop, 150 sprites and a score.

Example: python _arcade.py FRAMES

If ARCADE_REPORT names a file, a thread presses keys, and the file gets a median frame's CPU time.
"""

import os
import random
import statistics
import sys
import threading
import time
from itertools import pairwise
from pathlib import Path

import pygame

SIZE = 1280, 720
KEYS = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN
KEY_CHANGES_A_SECOND = 8


class Rock(pygame.sprite.Sprite):
    def __init__(self, picture: pygame.Surface) -> None:
        super().__init__()
        self.image = picture
        self.place = pygame.Vector2(random.randrange(SIZE[0]), random.randrange(SIZE[1]))
        self.velocity = pygame.Vector2(random.uniform(0.02, 0.2), 0).rotate(random.randrange(360))
        self.rect = self.box = picture.get_rect(center=self.place)

    def update(self, passed_ms: int) -> None:
        self.place += self.velocity * passed_ms
        self.box.center = int(self.place.x % SIZE[0]), int(self.place.y % SIZE[1])


def press_keys(over: threading.Event) -> None:
    chance, held = random.Random(1), set[int]()
    while not over.wait(chance.expovariate(KEY_CHANGES_A_SECOND)):
        key = chance.choice(KEYS)
        held ^= {key}
        details = {"unicode": "", "key": key, "mod": 0, "scancode": key & 0xFF, "window": None}
        pygame.event.post(pygame.Event(pygame.KEYDOWN if key in held else pygame.KEYUP, details))


def main(frames: int, report: str | None) -> None:
    pygame.init()
    screen, clock, font = pygame.display.set_mode(SIZE), pygame.Clock(), pygame.Font(None, 40)
    colours = pygame.image.frombytes(random.randbytes(16 * 9 * 3), (16, 9), "RGB")
    backdrop = pygame.transform.smoothscale(colours, SIZE).convert()
    picture = pygame.Surface((48, 48), pygame.SRCALPHA)
    pygame.draw.circle(picture, "white", (24, 24), 22)
    rocks = [Rock(picture) for _ in range(150)]
    group = pygame.sprite.Group(*rocks)
    ship, held, score, passed_ms = pygame.Rect(600, 340, 40, 40), set[int](), 0, 0
    cpu_times, over = [], threading.Event()
    if report:
        threading.Thread(target=press_keys, args=[over]).start()
    for frame in range(frames):
        for event in pygame.event.get((pygame.KEYDOWN, pygame.KEYUP)):
            held ^= {event.key}
        left, right, up, down = (key in held for key in KEYS)
        ship = ship.move(5 * (right - left), 5 * (down - up)).clamp(screen.get_rect())
        group.update(passed_ms)
        score += len(ship.collidelistall([rock.box for rock in rocks]))
        for x in (0, SIZE[0]):
            screen.blit(backdrop, (x - frame % SIZE[0], 0))
        group.draw(screen)
        screen.fill("red", ship)
        screen.blit(font.render(f"{score}", True, "black"), (20, 20))
        pygame.display.flip()
        passed_ms = clock.tick(60)
        if report:  # Capture stands in for `thread_time`, but not for this.
            cpu_times.append(time.clock_gettime(time.CLOCK_THREAD_CPUTIME_ID))
    over.set()
    if report:
        Path(report).write_text(str(statistics.median(b - a for a, b in pairwise(cpu_times))))


if __name__ == "__main__":
    main(int(sys.argv[1]), os.environ.get("ARCADE_REPORT"))
