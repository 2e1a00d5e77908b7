"""Drives a window that has no display, with made-up key and mouse events."""

import signal

import pygame


class Driver:
    """Places are in canvas units. Each action is followed by one frame that takes no time."""

    def __init__(self, window):
        self.window = window

    def run(self, seconds, frames=None):
        frames = frames or max(1, round(seconds * 10))
        for _ in range(frames):
            self.window.frame(seconds / frames)

    def press(self, *chords):
        """Keys by their scancodes' names: "space", "ctrl+z", "shift+left"."""
        for chord in chords:
            *held, name = chord.upper().split("+")
            fields = {
                "scancode": getattr(pygame, f"KSCAN_{name}"),
                "mod": sum(getattr(pygame, f"KMOD_L{key}") for key in held),
                "key": 0,
                "unicode": "",
            }
            pygame.event.post(pygame.Event(pygame.KEYDOWN, fields))
            self.send(pygame.KEYUP, **fields)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def move(self, point, held=False):
        self.send(pygame.MOUSEMOTION, pos=self._pixels(point), rel=(0, 0), buttons=(held, 0, 0))

    def click(self, point):
        self.drag(point)

    def drag(self, start, *through):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self._pixels(start), button=1)
        for point in through:
            self.move(point, held=True)
        self.send(pygame.MOUSEBUTTONUP, pos=self._pixels([start, *through][-1]), button=1)

    def wheel(self, point, turns):
        self.move(point)
        self.send(pygame.MOUSEWHEEL, x=0, y=turns)

    def send(self, kind, **fields):
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            fields = {"key": 0, "mod": 0} | fields
        pygame.event.post(pygame.Event(kind, fields))
        self.window.frame(0.0)

    def kill(self):
        signal.raise_signal(signal.SIGTERM)
        self.window.frame(0.0)

    def picture(self):
        self.window.redraw()
        self.window.frame(0.0)
        return pygame.image.tobytes(self.window.surface, "RGB")

    def _pixels(self, point):
        return tuple(along * self.window.unit for along in point)
