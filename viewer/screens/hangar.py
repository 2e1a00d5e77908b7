"""The hangar's dialog and weapons select. The world runs on, and each choice is a command."""

from collections import deque
from collections.abc import Callable
from functools import partial

from pygame import Event

from sim import commands
from sim.phases import Phase
from sim.scene import Scene, ThingView
from sim.setup.models import Airframe, Weapon
from viewer.gfx.canvas import Canvas
from viewer.hud import hangar
from viewer.screens.app import App
from viewer.ui.devices import Intent, intent_of
from viewer.ui.widgets import Button, Choice, Form, row


class Pylon(Choice[Weapon | None]):
    def __init__(
        self,
        number: int,
        jet: Airframe,
        store: Weapon | None,
        on_change: Callable[[Weapon | None], object],
    ) -> None:
        stores = [None, *jet.stores]
        options = [(hangar.store_title(each), each) for each in stores]
        if store not in stores:  # A mission may fit a store that the hangar lacks.
            options.append((hangar.store_title(store), store))
        super().__init__(f"Pylon {number}", options, store, on_change)


class Hangar(Form):
    """Lives in the play screen, not on the window's stack, so that the flight keeps stepping."""

    def __init__(self, app: App, seat: int) -> None:
        super().__init__()
        self.window = app.window
        self._app, self._seat = app, seat
        self._jet: ThingView | None = None
        self._phase: Phase | None = None
        self._pylons: list[Pylon] = []
        self._buttons: list[Button] = []
        self._commands: deque[int] = deque()

    @property
    def open(self) -> bool:
        return self._phase is not None

    def follow(self, scene: Scene) -> None:
        """Opens, changes and closes with the jet's phase."""
        self._jet = jet = scene.jet(self._seat)
        phase = jet.airplane.phase if jet and jet.airplane else None
        phase = phase if phase in hangar.IN_HANGAR else None
        if phase is self._phase:
            return
        self._phase, self._pylons = phase, []
        if phase is None or not (jet and jet.airplane and isinstance(jet.model, Airframe)):
            return
        if phase is Phase.LOADOUT:
            self._pylons = [
                Pylon(number, jet.model, mount.weapon, partial(self._fit, jet.model, number))
                for number, mount in enumerate(jet.airplane.pylons, 1)
            ]
        buttons = zip(hangar.CHOICES[phase], (commands.TAKEOFF, commands.LOADOUT), strict=True)
        self._buttons = [Button(label, partial(self._send, button)) for label, button in buttons]
        self.widgets = [*self._pylons, *self._buttons]

    def offer(self, event: Event) -> bool:
        """Returns whether the event was used. Esc in the first dialog is left to pause."""
        intent = intent_of(event)
        if intent is Intent.BACK and self._phase is Phase.DIALOG:
            return False
        self.handle(event)
        return intent is not None

    def command(self) -> int:
        return self._commands.popleft() if self._commands else 0

    def back(self) -> None:
        self._send(commands.LOADOUT)

    def layout(self, canvas: Canvas) -> None:
        sheet = hangar.lay_out(canvas.rect, len(self._pylons))
        for pylon, slot in zip(self._pylons, sheet.pylons, strict=True):
            pylon.rect = slot
        row(self._buttons, sheet.buttons)

    def paint(self, canvas: Canvas) -> None:
        if self._jet:
            sheet = hangar.lay_out(canvas.rect, len(self._pylons))
            note = hangar.store_purpose(self.focus.value) if isinstance(self.focus, Pylon) else ""
            hangar.draw_sheet(canvas, sheet, self._app.renderer.things, self._jet, note)

    def _fit(self, jet: Airframe, pylon: int, store: Weapon | None) -> None:
        if store is None or store in jet.stores:
            self._send(commands.fit(pylon, jet.stores.index(store) + 1 if store else 0))

    def _send(self, command: int) -> None:
        self._commands += command, 0  # The rules act on a press, so each needs its release.
