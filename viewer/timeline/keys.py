"""The keys that every replay has: those of video players and editors."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from viewer.timeline.shortcuts import Key, Shortcut

if TYPE_CHECKING:
    from viewer.timeline.scrubber import Scrubber

_LONG_SKIP_S, _SHORT_SKIP_S = 5, 1


def time_shortcuts(scrubber: "Scrubber") -> list[Shortcut]:
    transport = scrubber.transport

    def to_tenth(tenth: int) -> None:
        transport.seek(transport.length * tenth // 10)

    play = Key(pygame.KSCAN_SPACE, transport.toggle, button=pygame.CONTROLLER_BUTTON_A)
    shuttle = [
        Key(pygame.KSCAN_J, partial(transport.shuttle, -1)),
        Key(pygame.KSCAN_K, transport.pause),
        Key(pygame.KSCAN_L, partial(transport.shuttle, 1)),
    ]
    speeds = [
        Key(scancode, partial(transport.change_speed, way), button=button)
        for scancode, way, button in (
            (pygame.KSCAN_UP, 1, pygame.CONTROLLER_BUTTON_DPAD_UP),
            (pygame.KSCAN_DOWN, -1, pygame.CONTROLLER_BUTTON_DPAD_DOWN),
        )
    ]
    arrows = (
        (pygame.KSCAN_LEFT, -1, pygame.CONTROLLER_BUTTON_DPAD_LEFT),
        (pygame.KSCAN_RIGHT, 1, pygame.CONTROLLER_BUTTON_DPAD_RIGHT),
    )
    long_skips = [
        Key(scancode, partial(transport.skip, way * _LONG_SKIP_S), repeats=True, button=button)
        for scancode, way, button in arrows
    ]
    short_skips = [
        Key(scancode, partial(transport.skip, way * _SHORT_SKIP_S), shift=True, repeats=True)
        for scancode, way, _ in arrows
    ]
    steps = [
        Key(scancode, partial(transport.step, way), repeats=True)
        for scancode, way in ((pygame.KSCAN_COMMA, -1), (pygame.KSCAN_PERIOD, 1))
    ]
    # The scancodes run from 1 to 9 and then 0, as the keys do.
    tenths = [Key(pygame.KSCAN_1 + at, partial(to_tenth, (at + 1) % 10)) for at in range(10)]
    ends = [
        Key(pygame.KSCAN_HOME, partial(to_tenth, 0)),
        Key(pygame.KSCAN_END, partial(to_tenth, 10)),
    ]
    neighbours = [
        Key(scancode, partial(scrubber.visit_neighbour, way), repeats=True, button=button)
        for scancode, way, button in (
            (pygame.KSCAN_LEFTBRACKET, -1, pygame.CONTROLLER_BUTTON_LEFTSHOULDER),
            (pygame.KSCAN_RIGHTBRACKET, 1, pygame.CONTROLLER_BUTTON_RIGHTSHOULDER),
        )
    ]
    in_out = [Key(pygame.KSCAN_I, scrubber.mark_in), Key(pygame.KSCAN_O, scrubber.mark_out)]
    clear = Key(pygame.KSCAN_X, partial(scrubber.set_in_out, None, None))
    return [
        Shortcut("Space", "Play or pause", [play]),
        Shortcut("J K L", "Reverse, stop, forward", shuttle),
        Shortcut("Up Down", "Faster, slower", speeds),
        Shortcut(
            "Left Right",
            f"Skip {_LONG_SKIP_S} s; with Shift, {_SHORT_SKIP_S} s",
            long_skips + short_skips,
        ),
        Shortcut(", .", "One tick back, one on", steps),
        Shortcut("0–9", "Jump to that tenth", tenths),
        Shortcut("Home End", "The start, the end", ends),
        Shortcut("[ ]", "The mark before, the next", neighbours),
        Shortcut("I O", "Mark in, mark out", in_out),
        Shortcut("X", "Clear in and out", [clear]),
        Shortcut("R", "Loop from in to out", [Key(pygame.KSCAN_R, scrubber.toggle_loop)]),
        Shortcut("Wheel", "Magnify the timeline"),
    ]


def window_shortcuts(scrubber: "Scrubber") -> list[Shortcut]:
    helps = [
        Key(pygame.KSCAN_F1, scrubber.show_help, button=pygame.CONTROLLER_BUTTON_BACK),
        Key(pygame.KSCAN_SLASH, scrubber.show_help, shift=True),
    ]
    back = Key(pygame.KSCAN_ESCAPE, scrubber.back, button=pygame.CONTROLLER_BUTTON_B)
    return [
        Shortcut("Tab", "Hide the controls", [Key(pygame.KSCAN_TAB, scrubber.bar.toggle)]),
        Shortcut("F11", "Full screen"),
        Shortcut("? F1", "This page", helps),
        Shortcut("Esc", "Back", [back]),
    ]
