"""Catch the apples: an ordinary pygame game, before it gains replays. See catch.py for after."""

import random

import pygame


class Catch:
    size = (480, 360)

    def __init__(self) -> None:
        self.basket = pygame.Rect(200, 330, 80, 16)
        self.apples: list[pygame.Vector2] = []
        self.score = 0

    def update(self, move: int, seconds: float) -> None:
        self.basket.x = max(0, min(400, self.basket.x + round(300 * move * seconds)))
        if random.random() < 1.5 * seconds:
            self.apples.append(pygame.Vector2(random.randrange(20, 460), 0))
        for apple in self.apples[:]:
            apple.y += 150 * seconds
            caught = self.basket.collidepoint(apple)
            self.score += caught
            if caught or apple.y > 370:
                self.apples.remove(apple)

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
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        move = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        game.update(move, clock.tick(60) / 1000)
        game.draw(screen)
        pygame.display.flip()


if __name__ == "__main__":
    main()
