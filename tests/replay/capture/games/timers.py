"""Events that the game makes itself keep their objects."""

import kit
import pygame

kit.start()
token, beats = object(), 0
pygame.time.set_timer(pygame.USEREVENT, 4)
pygame.time.set_timer(pygame.event.Event(pygame.USEREVENT + 1, token=token), 7)
while beats < 20:
    pygame.event.post(pygame.event.Event(pygame.USEREVENT + 2, token=token))
    waiting = pygame.event.peek(pygame.USEREVENT)
    events = [pygame.event.wait(), pygame.event.poll(), *pygame.event.get()]
    for event in events:
        beats += event.type == pygame.USEREVENT
        if event.type > pygame.USEREVENT:
            assert event.dict == {"token": token}
    kit.show(waiting, [event.type for event in events], pygame.time.wait(3))
