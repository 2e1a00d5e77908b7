"""Never reads an event. It ends once Escape has been held."""

import kit
import pygame

pygame.init()
pygame.display.set_mode((320, 200), pygame.RESIZABLE)
seen = set()
while "escape" not in seen:
    pygame.event.pump()
    keys = pygame.key.get_pressed()
    seen |= {pygame.key.name(key) for key in (pygame.K_a, pygame.K_ESCAPE) if keys[key]}
    seen |= {"click"} if pygame.mouse.get_pressed()[0] else set()
    size = pygame.display.get_surface().get_size()
    pygame.display.set_caption(" ".join(["polled", *sorted(seen), str(size[0])]))
    kit.show(sorted(seen), pygame.mouse.get_pos(), pygame.mouse.get_rel(), size)
    pygame.time.wait(10)
