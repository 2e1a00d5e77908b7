"""Tacview's ACMI 2.2 text format. The map lies along the equator, eastward from longitude 0."""

from datetime import UTC, datetime
from math import atan2, cos, degrees, sin
from typing import TextIO

from flight.session.moment import Moment
from sim.events import Event, Kind
from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES, DROPPED_TYPES, GUIDED_TYPES
from sim.setup.reader import Setup
from sim.units import NOBODY, TICK_RATE

METRES_PER_DEGREE = 111_319.49

_COALITIONS = (("Blue", "Blue"), ("Red", "Red"), ("Neutral", "Green"))
_TAGS = {
    **dict.fromkeys(AIRPLANE_TYPES, "Air+FixedWing"),
    "helicopter": "Air+Rotorcraft",
    "balloon": "Air",
    "parachutist": "Ground+Light+Human+Air+Parachutist",
    "carrier": "Sea+Watercraft+AircraftCarrier",
    "warship": "Sea+Watercraft+Warship",
    "submarine": "Sea+Watercraft+Submarine",
    "cargo_ship": "Sea+Watercraft",
    "tank": "Ground+Heavy+Armor+Vehicle+Tank",
    **dict.fromkeys(("truck", "train"), "Ground+Vehicle"),
    "infantry": "Ground+Light+Human+Infantry",
    **dict.fromkeys(("flak", "missile_site"), "Ground+AntiAircraft"),
    **dict.fromkeys(("building", "tower", "fuel_depot"), "Ground+Static+Building"),
    "radar": "Ground+Static+Sensor",
    "bridge": "Ground+Static",
    "runway": "Ground+Static+Aerodrome",
    "cannon": "Projectile+Bullet",
    **dict.fromkeys(("shell", "flak_shell"), "Projectile+Shell"),
    "rocket": "Weapon+Rocket",
    **dict.fromkeys(DROPPED_TYPES, "Weapon+Bomb"),
    **dict.fromkeys(GUIDED_TYPES, "Weapon+Missile"),
    "torpedo": "Weapon+Torpedo",
    "flare": "Misc+Decoy+Flare",
}
_EVENTS = {
    Kind.KILL: "Destroyed",
    Kind.LAUNCH: "TakenOff",
    Kind.TRAP: "Landed",
    Kind.LANDING: "Landed",
    Kind.DIALOG: "Message",
    Kind.OBJECTIVE: "Bookmark",
    Kind.OUTCOME: "Bookmark",
}
# The format has no escape for a bar or a backslash, so look-alikes stand in.
_ESCAPES = str.maketrans({",": "\\,", "|": "\N{BROKEN BAR}", "\\": "\N{SET MINUS}"})
_CONTROL_CODES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


class AcmiWriter:
    def __init__(self, file: TextIO, setup: Setup, flown: datetime) -> None:
        self._file = file
        self._written: dict[int, dict[str, str]] = {}
        self._alive: set[int] = set()  # Last frame's combatants, less those killed since.
        self._told_until: int | None = None
        file.write("FileType=text/acmi/tacview\nFileVersion=2.2\n")
        header = {
            "ReferenceTime": f"{flown.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "ReferenceLongitude": "0",
            "ReferenceLatitude": "0",
            "DataSource": "Angels 22",
            "Title": _escaped(setup.title),
            "Briefing": _escaped(setup.briefing),
        }
        file.writelines(f"0,{key}={value}\n" for key, value in header.items() if value)

    def add(self, moment: Moment) -> None:
        self._file.write(f"#{moment.time / TICK_RATE:.3f}\n")
        present = [it for it in moment.scene.things if it.model.type in _TAGS and not it.gone]
        for thing in present:
            self._update(thing.id, _properties(moment, thing))
        first = moment.scene.tick if self._told_until is None else self._told_until
        self._told_until = moment.scene.tick
        for event in moment.history.unpack(
            moment.history.events(first, self._told_until, *_EVENTS)
        ):
            self._tell(event)
        for thing_id in sorted(self._written.keys() - {thing.id for thing in present}):
            if thing_id in self._alive:
                self._file.write(f"0,Event=LeftArea|{thing_id:x}|\n")
            self._file.write(f"-{thing_id:x}\n")
            del self._written[thing_id]
        self._alive = {thing.id for thing in present if thing.domain}

    def _update(self, thing: int, properties: dict[str, str]) -> None:
        """A value holds until it changes, so only changes are written."""
        old = self._written.get(thing, {})
        if changes := [f"{key}={new}" for key, new in properties.items() if old.get(key) != new]:
            self._file.write(f"{thing:x},{','.join(changes)}\n")
        self._written[thing] = properties

    def _tell(self, event: Event) -> None:
        if event.kind is Kind.KILL:
            self._alive.discard(event.thing)
        if event.thing == NOBODY:
            words = _escaped(": ".join(filter(None, (event.label, event.text))))
            self._file.write(f"0,Event={_EVENTS[event.kind]}|{words}\n")
        elif event.thing in self._written:
            words = _escaped(event.label)
            self._file.write(f"0,Event={_EVENTS[event.kind]}|{event.thing:x}|{words}\n")


def _properties(moment: Moment, thing: ThingView) -> dict[str, str]:
    x, y, angle = moment.pose(thing)
    eastward = cos(angle) >= 0
    heading = 90 if eastward else 270
    pitch = degrees(atan2(sin(angle), abs(cos(angle))))
    roll = 0.0 if eastward == (thing.facing > 0) else 180.0
    if thing.airplane is not None:
        roll -= degrees(thing.airplane.roll)
    place = f"{x / METRES_PER_DEGREE:z.8f}|0|{y:z.2f}"
    coalition, colour = _COALITIONS[thing.side]
    properties = {
        "T": f"{place}|{roll:z.1f}|{pitch:z.1f}|{heading}|{x:z.2f}|0|{heading}",
        "Type": _TAGS[thing.model.type],
        "Name": _escaped(thing.model.title),
        "Coalition": coalition,
        "Color": colour,
    }
    if thing.name:
        properties["Pilot"] = _escaped(thing.name)
    if thing.owner != NOBODY:
        properties["Parent"] = f"{thing.owner:x}"
    if thing.model.domain:
        properties["Health"] = f"{max(thing.health, 0.0):z.2f}"
    return properties


def _escaped(text: str) -> str:
    return "\\\n".join(line.translate(_ESCAPES | _CONTROL_CODES) for line in text.splitlines())
