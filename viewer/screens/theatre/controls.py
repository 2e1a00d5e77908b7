"""The theatre's own keys and buttons, beside those that every replay has."""

from functools import partial
from typing import TYPE_CHECKING

from viewer.camera.rig import CameraMode
from viewer.screens.theatre.layers import Layer
from viewer.ui.timeline.chips import Chip
from viewer.ui.widgets import Dialog, Toggle
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts

if TYPE_CHECKING:
    from viewer.screens.theatre.screen import Theatre

_CAMERA_KEYS = {
    CameraMode.DIRECTOR: ("C", "The director"),
    CameraMode.FOLLOW: ("F", "Follow the jet"),
    CameraMode.OVERVIEW: ("V", "Overview"),
    CameraMode.CUT: ("U", "Use the camera keys"),
}
_LAYER_KEYS = {
    Layer.TRAILS: "F2",
    Layer.LABELS: "F3",
    Layer.THREATS: "F4",
    Layer.INPUTS: "F5",
    Layer.TELEMETRY: "F6",
    Layer.MINIMAP: "M",
    Layer.HUD: "H",
}


def shortcuts(theatre: "Theatre") -> Shortcuts:
    marking = theatre.marking
    return {
        "Camera": [
            *(
                Shortcut(key, meaning, partial(theatre.use_camera, mode))
                for mode, (key, meaning) in _CAMERA_KEYS.items()
            ),
            Shortcut("Q|Pad_Y", "The next of these", theatre.next_camera),
            Shortcut("G", "The next seat", theatre.next_seat),
            Shortcut("Click", "Follow any thing"),
            Shortcut("W A S D", "Move freely, or drag"),
            Shortcut("Wheel + −", "Zoom"),
        ],
        "Cut": [
            Shortcut("N", "New camera key", marking.set_key),
            Shortcut("Shift+N", "One that cuts", partial(marking.set_key, False)),
            Shortcut("B", "Bookmark", marking.toggle_bookmark),
            Shortcut("Enter", "Edit the key or bookmark", marking.edit),
            Shortcut("Delete|Backspace", "Remove it", marking.remove),
            Shortcut("Ctrl+Z", "Undo", marking.undo),
            Shortcut("Ctrl+Y|Ctrl+Shift+Z", "Redo", partial(marking.undo, redo=True)),
            Shortcut("Ctrl+E", "Export from in to out", theatre.export),
        ],
        "Show": [
            Shortcut(key, layer.value, partial(theatre.layers.toggle, layer))
            for layer, key in _LAYER_KEYS.items()
        ],
        "The flight": [
            Shortcut("E", "Event list", theatre.events.toggle),
            Shortcut("P", "Debrief page", theatre.show_debrief),
            Shortcut("T|Pad_X", "Take the controls", theatre.take_controls),
        ],
    }


def tools(theatre: "Theatre") -> list[Chip]:
    rig = theatre.rig
    hints = {mode: f"{meaning}  ({cap})" for mode, (cap, meaning) in _CAMERA_KEYS.items()}
    hints[CameraMode.FREE] = "Drag, or use W A S D; the wheel zooms"
    cameras = [
        Chip(mode.value, hints[mode], partial(theatre.use_camera, mode), rig.mode is mode, gap=0)
        for mode in CameraMode
        if mode is not CameraMode.CUT or rig.cut.keys
    ]
    chips = [
        *_seat_chips(theatre),
        *cameras,
        Chip("+ Key", "Set a camera key here  (N)", theatre.marking.set_key, gap=20),
        Chip("Show", "Trails, labels, threats and more", partial(_choose_layers, theatre), gap=0),
        Chip("Events", "The event list  (E)", theatre.events.toggle, theatre.events.shown, 0),
        Chip("Debrief", "Kills, accuracy, who shot whom  (P)", theatre.show_debrief, gap=0),
    ]
    if not theatre.held_open:
        chips.append(Chip("Fly", "Take the controls from here  (T)", theatre.take_controls, gap=20))
        chips.append(Chip("Export", "Make a film from in to out  (Ctrl+E)", theatre.export, gap=0))
    return chips


def _seat_chips(theatre: "Theatre") -> list[Chip]:
    seats, seat = theatre.moment().scene.seats, theatre.rig.seat
    hint = f"{seats[seat].name or 'This seat'}; click for the next  (G)"
    return [Chip(f"Seat {seat}", hint, theatre.next_seat)] if len(seats) > 1 else []


def _choose_layers(theatre: "Theatre") -> None:
    def toggle(layer: Layer) -> Toggle:
        label, shown = f"{layer.value}  ({_LAYER_KEYS[layer]})", layer in theatre.layers.shown
        return Toggle(label, shown, lambda _: theatre.layers.toggle(layer))

    theatre.window.push(Dialog("Show", "", [("Done", None)], [*map(toggle, Layer)], width=600))
