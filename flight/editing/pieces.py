"""Changes to a draft's pieces. Each takes a draft and returns another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from flight.editing.draft import Draft, Piece, Role
from replay import ReplayError
from sim import limits
from sim.setup.models import INACTIVE_TYPES, Model
from sim.setup.table import plain
from sim.units import AIR

Place = tuple[float, float]

AIRFIELD_TYPES = ("carrier", "runway")


def flies(model: Model) -> bool:
    """Whether it belongs in the air, and so never snaps to the ground."""
    return model.domain == AIR or model.type in ("pickup", "chunk")


def new_piece(draft: Draft, model: Model, at: Place, side: str | None, snap: bool) -> Piece:
    inactive = model.type in INACTIVE_TYPES
    piece = Piece(Role.SCENERY if inactive else Role.THING, {"model": model.name})
    y = _height(at[1]) if flies(model) or not snap else None
    return piece.changed(side=side if model.domain else None, x=along(draft, at[0]), y=y)


def added(draft: Draft, pieces: Sequence[Piece]) -> Draft:
    """Airfields get names of their own, so that aircraft can start on them."""
    named: list[Piece] = []
    for piece in pieces:
        model = draft.model(piece)
        if "name" in piece.fields or model.type in AIRFIELD_TYPES:
            stem = piece.fields.get("name", model.type.title())
            piece = piece.changed(name=_free_name([*draft.pieces.values(), *named], stem))
        named.append(piece)
    return within_limits(draft.with_added(named))


def pasted(draft: Draft, pieces: Sequence[Piece], by_m: float) -> Draft:
    """Copies, moved along the map with their routes."""
    copies = []
    for piece in pieces:
        x, route = piece.fields.get("x"), piece.fields.get("route")
        x = None if x is None else along(draft, x + by_m)
        copies.append(piece.changed(x=x, route=route and [along(draft, at + by_m) for at in route]))
    return added(draft, copies)


def moved(draft: Draft, shown: Mapping[int, Place], by: Place, snap: bool) -> Draft:
    """`shown` is where each piece stands, for those whose tables leave that to the rules."""
    changes = {}
    names = {plain(name) for key in shown if (name := draft.pieces[key].fields.get("name"))}
    for key, (x, y) in shown.items():
        piece = draft.pieces[key]
        if "on" in piece.fields:
            if plain(piece.fields["on"]) in names:
                continue  # It goes where its airfield goes.
        else:
            x, y = piece.fields["x"], piece.fields.get("y", y)
        free = flies(draft.model(piece)) or not snap
        new_y = _height(y + by[1]) if free else None
        changes[key] = piece.changed(x=along(draft, x + by[0]), y=new_y, on=None)
    return draft.with_pieces(changes)


def removed(draft: Draft, keys: Collection[int]) -> Draft:
    """The last seat stays, since a mission needs one."""
    seats = draft.keys(Role.SEAT)
    spared = seats[0] if all(seat in keys for seat in seats) else None
    return _with_stranded_aloft(draft, draft.with_pieces({k: None for k in keys if k != spared}))


def renamed(draft: Draft, key: int, name: str) -> Draft:
    """Whatever starts on it still does."""
    old = plain(draft.pieces[key].fields.get("name", ""))
    aboard = [other for other, on in _starts(draft).items() if on == old and name]
    changed = with_fields(with_fields(draft, aboard, on=name), [key], name=name or None)
    return _with_stranded_aloft(draft, changed)


def with_fields(draft: Draft, keys: Iterable[int], **values: object) -> Draft:
    changes = {key: draft.pieces[key].changed(**values) for key in keys}
    return within_limits(draft.with_pieces(changes))


def recast(draft: Draft, key: int, role: Role) -> Draft:
    """Makes a seat of a jet, or a jet like any other of a seat."""
    piece = draft.pieces[key]
    if role is Role.THING and draft.keys(Role.SEAT) == [key]:
        raise ReplayError("a mission needs one seat at least")
    side = piece.fields.get("side", "blue" if piece.role is Role.SEAT else "red")
    unshared = ("lives", "route", "orders", "count", "spacing_m", "reserve", "cargo_group")
    piece = piece.changed(side="blue" if side == "neutral" else side, **dict.fromkeys(unshared))
    return within_limits(draft.with_pieces({key: Piece(role, piece.fields)}))


def started_on(draft: Draft, key: int, airfield: str, shown: Mapping[int, Place]) -> Draft:
    """On a named carrier or runway or, with no name, in the air over where it is shown."""
    if airfield:
        return with_fields(draft, [key], on=airfield, x=None, y=None)
    x = shown[key][0] if key in shown else 0.0
    return with_fields(draft, [key], on=None, x=along(draft, x), y=None)


def starting_at(draft: Draft, at: Place) -> Draft:
    """With the first seat in the air there."""
    seat = draft.keys(Role.SEAT)[:1]
    return with_fields(draft, seat, x=along(draft, at[0]), y=_height(at[1]), on=None)


def within_limits(draft: Draft) -> Draft:
    """Raises ReplayError for a draft with more in it than the rules take."""
    tables = [piece for piece in draft.pieces.values() if piece.role is not Role.SCENERY]
    inactive, combatants = len(draft.pieces) - len(tables), 0
    for piece in tables:
        if draft.model(piece).type in INACTIVE_TYPES:
            inactive += piece.fields.get("count", 1)
        else:
            combatants += piece.fields.get("count", 1)
    for what, number, most in (
        ("seats", sum(piece.role is Role.SEAT for piece in tables), limits.MAX_SEATS),
        ("trees and rocks", inactive, limits.MAX_INACTIVE),
        ("combatants", combatants, limits.MAX_COMBATANTS),
    ):
        if number > most:
            raise ReplayError(f"a mission holds at most {most:,} {what}")
    return draft


def _starts(draft: Draft) -> dict[int, str]:
    """The airfield of each piece that starts on one."""
    return {key: plain(it.fields["on"]) for key, it in draft.pieces.items() if "on" in it.fields}


def _airfields(draft: Draft) -> dict[str, float]:
    """Where each one is, by its name and by its group."""
    return {
        plain(piece.fields[field]): piece.fields["x"]
        for piece in draft.pieces.values()
        for field in ("name", "group")
        if field in piece.fields and draft.model(piece).type in AIRFIELD_TYPES
    }


def _with_stranded_aloft(before: Draft, after: Draft) -> Draft:
    """An aircraft whose airfield has gone starts in the air over where that was."""
    was, left = _airfields(before), _airfields(after)
    return after.with_pieces(
        {
            key: after.pieces[key].changed(on=None, x=was[on])
            for key, on in _starts(after).items()
            if on in was and on not in left
        }
    )


def _free_name(pieces: Iterable[Piece], name: str) -> str:
    taken = {plain(piece.fields["name"]) for piece in pieces if "name" in piece.fields}
    if plain(name) not in taken:
        return name
    stem = name.rstrip("0123456789-")[: limits.MAX_NAME_CHARS - 6]
    return next(free for n in count(2) if plain(free := f"{stem}-{n}") not in taken)


def along(draft: Draft, x: float) -> int:
    return min(max(round(x), 0), int(draft.length_m))


def _height(y: float) -> int:
    return round(min(max(y, limits.LOWEST_GROUND_M), limits.HIGHEST_PLACE_M))
