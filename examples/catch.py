"""Catch the apples: catch_before.py with replays. Run it as `python catch.py apples.a22`."""

import random
import sys
from collections.abc import Sequence

import pygame

import replay


class Catch(replay.PlainGame):
    tick_rate = 50
    size = (480, 360)

    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None:
        self.dice = random.Random(seed)
        self.basket = pygame.Rect(200, 330, 80, 16)
        self.apples: list[pygame.Vector2] = []
        self.score = 0

    def step(self, commands: Sequence[int]) -> Sequence[object]:
        move, seconds = commands[0], 1 / self.tick_rate
        self.basket.x = max(0, min(400, self.basket.x + round(300 * move * seconds)))
        if self.dice.random() < 1.5 * seconds:
            self.apples.append(pygame.Vector2(self.dice.randrange(20, 460), 0))
        for apple in self.apples[:]:
            apple.y += 150 * seconds
            caught = self.basket.collidepoint(apple)
            self.score += caught
            if caught or apple.y > 370:
                self.apples.remove(apple)
        return ()

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill("lightskyblue")
        pygame.draw.rect(surface, "saddlebrown", self.basket, border_radius=6)
        for apple in self.apples:
            pygame.draw.circle(surface, "firebrick", apple, 9)
        for point in range(self.score):
            pygame.draw.circle(surface, "gold", (12 + point % 33 * 14, 12 + point // 33 * 14), 5)


def main() -> None:
    pygame.init()
    game = Catch()
    screen, clock = pygame.display.set_mode(game.size), pygame.time.Clock()
    seed = random.getrandbits(32)
    path = sys.argv[1] if len(sys.argv) > 1 else f"apples-{seed}.a22"
    with replay.Recorder(game, path, seed=seed) as recorder:
        owed_ticks = 0.0
        while not any(event.type == pygame.QUIT for event in pygame.event.get()):
            keys = pygame.key.get_pressed()
            move = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
            owed_ticks += min(clock.tick(60) / 1000, 0.25) * game.tick_rate
            while owed_ticks >= 1:
                recorder.step([move])
                owed_ticks -= 1
            game.draw(screen)
            pygame.display.flip()


if __name__ == "__main__":
    main()
