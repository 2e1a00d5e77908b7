"""An ordinary pygame game, to try `a22 capture` on. Arrows or the mouse move, and Space serves."""

import math
import random
from array import array

import pygame
from pygame import Color, Rect, Vector2

WIDTH, HEIGHT = 800, 450
NIGHT = Color(16, 18, 38)
ROWS = "#ff5d73", "#ff9f45", "#ffd75e", "#62e0a1", "#4cc3ff", "#a78bfa"


def tone(pitch: float) -> pygame.mixer.Sound:
    wave = (math.sin(n * pitch * math.tau / 22050) * (2400 - n) * 4 for n in range(2400))
    return pygame.mixer.Sound(buffer=array("h", map(int, wave)))


def main() -> None:
    pygame.mixer.pre_init(22050, -16, 1, allowedchanges=0)
    pygame.init()
    screen, clock = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.time.Clock()
    font, tones = pygame.font.Font(None, 30), [tone(880 * 0.84**row) for row in range(7)]
    paddle, ball, velocity, score = Rect(340, 410, 120, 12), Vector2(), Vector2(), 0
    bricks: list[tuple[Rect, int]] = []
    sparks: list[tuple[Vector2, Vector2, int]] = []
    trail: list[Vector2] = []
    while True:
        seconds = min(clock.tick(60) / 1000, 0.03)
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEMOTION:
                paddle.centerx = event.pos[0]
        keys = pygame.key.get_pressed()
        paddle.x += round(600 * seconds * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]))
        paddle.clamp_ip(screen.get_rect())
        if not bricks:
            bricks = [
                (Rect(38 + 52 * x, 56 + 24 * y, 48, 20), y) for x in range(14) for y in range(6)
            ]

        if not velocity:
            ball = Vector2(paddle.centerx, paddle.top - 8)
            if keys[pygame.K_SPACE] or pygame.mouse.get_pressed()[0]:
                velocity = Vector2(0, -480).rotate(random.uniform(-40, 40))
        ball = ball + velocity * seconds
        if not 8 < ball.x < WIDTH - 8:
            velocity.x = math.copysign(velocity.x, WIDTH / 2 - ball.x)
        if ball.y < 8:
            velocity.y = abs(velocity.y)
        elif ball.y > HEIGHT:
            velocity = Vector2()
        elif velocity.y > 0 and paddle.inflate(16, 16).collidepoint(ball):
            velocity = Vector2(0, -480).rotate((ball.x - paddle.centerx) * 0.8)
            tones[-1].play()
        if hits := [brick for brick in bricks if brick[0].inflate(14, 14).collidepoint(ball)]:
            velocity.y = -velocity.y
        for box, row in hits:
            bricks.remove((box, row))
            score += 10
            tones[row].play()
            for _ in range(24):
                speed = Vector2(random.uniform(30, 220), 0).rotate(random.uniform(0, 360))
                sparks.append((Vector2(box.center), speed, row))

        screen.fill(NIGHT)
        for box, row in bricks:
            pygame.draw.rect(screen, ROWS[row], box, border_radius=4)
        sparks = [spark for spark in sparks if spark[0].y < HEIGHT]
        for place, speed, row in sparks:
            speed.y += 420 * seconds
            place += speed * seconds
            screen.fill(NIGHT.lerp(ROWS[row], 1 - abs(place.y) / 600), (place, (4, 4)))
        trail = [*trail[-13:], ball]
        for age, place in enumerate(trail, 1):
            pygame.draw.circle(screen, NIGHT.lerp("white", (age / 14) ** 3), place, 2 + age * 0.4)
        pygame.draw.rect(screen, "white", paddle, border_radius=6)
        screen.blit(font.render(f"{score:05}", True, "white"), (38, 20))
        pygame.display.flip()


if __name__ == "__main__":
    main()
