"""Branches on what the real mixer is doing."""

import wave

import kit
import pygame

pygame.mixer.pre_init(22050, -16, 1)
kit.start()
pygame.mixer.quit()
pygame.mixer.init(22050, -16, 1, 256, allowedchanges=0)
with wave.open("tune.wav", "wb") as tune:
    tune.setparams((1, 2, 22050, 0, "NONE", ""))
    tune.writeframes(b"\0\x20" * 22050)
pygame.mixer.music.load("tune.wav")
for frame in range(70):
    if frame == 2:
        pygame.mixer.music.set_volume(0.5)
        pygame.mixer.music.play(-1)
    if frame % 20 == 5:
        beep = pygame.mixer.Sound(buffer=b"\0\x10" * 500)
        beep.set_volume(0.25)
        channel = beep.play()
        channel.set_volume(1.0, 0.5)
        channel.queue(beep)
    if frame == 60:
        pygame.mixer.music.stop()
    busy = pygame.mixer.get_busy(), pygame.mixer.Channel(0).get_sound() is None
    kit.show(busy, pygame.mixer.music.get_pos(), pygame.mixer.get_init(), pygame.time.wait(3))
