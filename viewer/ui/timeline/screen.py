"""What every screen with a timeline has: a transport, the control bar and the keys that scrub."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from replay import clock
from replay.play.transport import Transport
from viewer.ui.timeline.bar import ControlBar, InOut
from viewer.ui.timeline.ruler import Layers, Mark, neighbour
from viewer.ui.widgets.chips import Chip
from viewer.ui.widgets.shortcuts import HelpPage, Shortcut, Shortcuts
from viewer.ui.window import Screen

_LONG_SKIP_S, _SHORT_SKIP_S = 5, 1


class TimelineScreen(Screen):
    """A subclass advances the transport, draws the bar and passes it events."""

    def __init__(self, tick_rate: int, length: int, at_s: float) -> None:
        self.transport = Transport(tick_rate, length)
        self.transport.seek(at_s * tick_rate)
        self.bar = ControlBar(self)
        self.looping = True
        self._title = ""

    @property
    def indexed(self) -> int:
        """The track is paler up to this tick."""
        return self.transport.length

    @property
    def in_out(self) -> InOut:
        return None, None

    @property
    def marked(self) -> tuple[int, int] | None:
        return None

    def marks(self) -> Layers:
        return []

    def marking_shortcuts(self) -> list[Shortcut]:
        return []

    def can_preview(self, tick: int) -> bool:
        return False

    def draw_preview(self, surface: Surface, tick: int) -> None:
        raise NotImplementedError

    def preview_ready(self, tick: int) -> bool:
        """Until it is, the bar goes on showing the last preview."""
        return True

    def visit(self, mark: Mark) -> None:
        self.transport.seek(mark.tick)

    def move(self, mark: Mark, tick: int) -> None:
        """Called when a movable mark is dragged."""

    def tools(self) -> list[Chip]:
        """The chips at the right of the bar."""
        return [Chip("?", "All the keys", self.show_help)]

    def shortcuts(self) -> Shortcuts:
        """Returns the keys of every replay, which follow those of video players and editors."""
        transport = self.transport

        def both_ways(action: Callable[[int], object], by: int = 1) -> list[Callable[[], object]]:
            return [partial(action, -by), partial(action, by)]

        reverse, forward = both_ways(transport.shuttle)
        slower, faster = both_ways(transport.change_speed)
        tenths = [partial(transport.seek, transport.length * tenth // 10) for tenth in range(11)]
        time = [
            Shortcut("Space|Pad_A", "Play or pause", transport.toggle),
            Shortcut("J K L", "Reverse, stop, forward", reverse, transport.pause, forward),
            Shortcut("Up|Pad_Dpad_Up Down|Pad_Dpad_Down", "Faster, slower", faster, slower),
            Shortcut(
                "Left|Pad_Dpad_Left Right|Pad_Dpad_Right Shift+Left Shift+Right",
                f"Skip {_LONG_SKIP_S} s; with Shift, {_SHORT_SKIP_S} s",
                *both_ways(transport.skip, _LONG_SKIP_S),
                *both_ways(transport.skip, _SHORT_SKIP_S),
                shown="Left Right",
                repeats=True,
            ),
            Shortcut(", .", "One tick back, one on", *both_ways(transport.step), repeats=True),
            Shortcut("0 1 2 3 4 5 6 7 8 9", "Jump to that tenth", *tenths[:10], shown="0–9"),
            Shortcut("Home End", "The start, the end", tenths[0], tenths[10]),
            Shortcut(
                "[|Pad_Leftshoulder ]|Pad_Rightshoulder",
                "The mark before, the next",
                *both_ways(self.visit_neighbour),
                repeats=True,
            ),
            *self.marking_shortcuts(),
            Shortcut("Wheel", "Magnify the timeline"),
        ]
        window = [
            Shortcut("Tab", "Hide the controls", self.bar.toggle),
            Shortcut("F11", "Full screen"),
            Shortcut("?|F1|Pad_Back", "This page", self.show_help, shown="? F1"),
            Shortcut("Esc|Pad_B", "Back", self.back),
        ]
        return {"Time": time, "Window": window}

    def back(self) -> None:
        self.window.pop()

    def status(self) -> str:
        """Returns the playback state for the window's title."""
        transport = self.transport
        if not transport.playing:
            return f"paused at {clock(transport.tick, transport.tick_rate)}"
        return f"{'playing' if transport.direction > 0 else 'reversing'} at {transport.speed:g}x"

    def visit_neighbour(self, direction: int) -> None:
        # Going back while playing must get past the mark that was just visited.
        slack = self.transport.tick_rate if direction < 0 and self.transport.playing else 0
        if mark := neighbour(self.marks(), self.transport.time - slack, direction):
            self.transport.seek(mark.tick)

    def toggle_loop(self) -> None:
        self.looping = not self.looping

    def show_help(self) -> None:
        self.window.push(HelpPage(self.shortcuts()))

    def cover(self) -> None:
        self.bar.let_go()

    def uncover(self) -> None:
        self._title = ""

    def retitle(self, name: str) -> None:
        title = f"Angels 22 – {name} – {self.status()}"
        if title != self._title and self.window.screens[-1] is self:
            self._title = title
            self.window.set_title(title.encode(errors="replace").decode())
