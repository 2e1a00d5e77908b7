"""Changes to a draft's entities. Each takes a draft and returns another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from flight.editing.draft import Draft, Entity, Role
from replay import ReplayError
from sim import limits
from sim.setup.models import INACTIVE_TYPES, Model
from sim.setup.table import plain
from sim.units import AIR

Position = tuple[float, float]

AIRFIELD_TYPES = ("carrier", "runway")


def flies(model: Model) -> bool:
    """Whether it belongs in the air, and so never snaps to the ground."""
    return model.domain == AIR or model.type in ("pickup", "chunk")


def new_entity(draft: Draft, model: Model, at: Position, side: str | None, snap: bool) -> Entity:
    inactive = model.type in INACTIVE_TYPES
    entity = Entity(Role.SCENERY if inactive else Role.THING, {"model": model.name})
    y = _clamp_y(at[1]) if flies(model) or not snap else None
    return entity.changed(side=side if model.domain else None, x=clamp_x(draft, at[0]), y=y)


def added(draft: Draft, entities: Sequence[Entity]) -> Draft:
    """Airfields get names of their own, so that aircraft can start on them."""
    named: list[Entity] = []
    for entity in entities:
        model = draft.model(entity)
        if "name" in entity.fields or model.type in AIRFIELD_TYPES:
            stem = entity.fields.get("name", model.type.title())
            entity = entity.changed(name=_free_name([*draft.entities.values(), *named], stem))
        named.append(entity)
    return within_limits(draft.with_added(named))


def pasted(draft: Draft, entities: Sequence[Entity], by_m: float) -> Draft:
    """Copies, moved along the map with their routes."""
    copies = []
    for entity in entities:
        x, route = entity.fields.get("x"), entity.fields.get("route")
        x = None if x is None else clamp_x(draft, x + by_m)
        copies.append(
            entity.changed(x=x, route=route and [clamp_x(draft, at + by_m) for at in route])
        )
    return added(draft, copies)


def moved(draft: Draft, shown: Mapping[int, Position], by: Position, snap: bool) -> Draft:
    """`shown` has each entity's position in the scene, since a table may omit it."""
    changes = {}
    names = {plain(name) for key in shown if (name := draft.entities[key].fields.get("name"))}
    for key, (x, y) in shown.items():
        entity = draft.entities[key]
        if "on" in entity.fields:
            if plain(entity.fields["on"]) in names:
                continue  # It goes where its airfield goes.
        else:
            x, y = entity.fields["x"], entity.fields.get("y", y)
        free = flies(draft.model(entity)) or not snap
        new_y = _clamp_y(y + by[1]) if free else None
        changes[key] = entity.changed(x=clamp_x(draft, x + by[0]), y=new_y, on=None)
    return draft.with_entities(changes)


def removed(draft: Draft, keys: Collection[int]) -> Draft:
    """The last seat stays, since a mission needs one."""
    seats = draft.keys(Role.SEAT)
    spared = seats[0] if all(seat in keys for seat in seats) else None
    return _with_stranded_airborne(
        draft, draft.with_entities({k: None for k in keys if k != spared})
    )


def renamed(draft: Draft, key: int, name: str) -> Draft:
    """Aircraft that start on the renamed airfield get its new name."""
    old = plain(draft.entities[key].fields.get("name", ""))
    aboard = [other for other, on in _starts(draft).items() if on == old and name]
    changed = with_fields(with_fields(draft, aboard, on=name), [key], name=name or None)
    return _with_stranded_airborne(draft, changed)


def with_fields(draft: Draft, keys: Iterable[int], **values: object) -> Draft:
    changes = {key: draft.entities[key].changed(**values) for key in keys}
    return within_limits(draft.with_entities(changes))


def with_role(draft: Draft, key: int, role: Role) -> Draft:
    """Turns a jet into a player's seat, or a seat into an ordinary jet."""
    entity = draft.entities[key]
    if role is Role.THING and draft.keys(Role.SEAT) == [key]:
        raise ReplayError("a mission needs one seat at least")
    side = entity.fields.get("side", "blue" if entity.role is Role.SEAT else "red")
    unshared = ("lives", "route", "orders", "count", "spacing_m", "reserve", "cargo_group")
    entity = entity.changed(side="blue" if side == "neutral" else side, **dict.fromkeys(unshared))
    return within_limits(draft.with_entities({key: Entity(role, entity.fields)}))


def started_on(draft: Draft, key: int, airfield: str, shown: Mapping[int, Position]) -> Draft:
    """Starts it on the named airfield or, with no name, in the air where it is shown."""
    if airfield:
        return with_fields(draft, [key], on=airfield, x=None, y=None)
    x = shown[key][0] if key in shown else 0.0
    return with_fields(draft, [key], on=None, x=clamp_x(draft, x), y=None)


def starting_at(draft: Draft, at: Position) -> Draft:
    """Starts the first seat in the air at that position."""
    seat = draft.keys(Role.SEAT)[:1]
    return with_fields(draft, seat, x=clamp_x(draft, at[0]), y=_clamp_y(at[1]), on=None)


def within_limits(draft: Draft) -> Draft:
    """Raises ReplayError for a draft with more in it than the rules take."""
    inactive = combatants = 0
    for model, number in draft.index.counts.items():
        if draft.model_named(model).type in INACTIVE_TYPES:
            inactive += number
        else:
            combatants += number
    for what, number, most in (
        ("seats", draft.index.seats, limits.MAX_SEATS),
        ("trees and rocks", inactive, limits.MAX_INACTIVE),
        ("combatants", combatants, limits.MAX_COMBATANTS),
    ):
        if number > most:
            raise ReplayError(f"a mission holds at most {most:,} {what}")
    return draft


def _starts(draft: Draft) -> dict[int, str]:
    """The airfield of each entity that starts on one."""
    return {key: plain(it.fields["on"]) for key, it in draft.entities.items() if "on" in it.fields}


def _airfields(draft: Draft) -> dict[str, float]:
    """Where each one is, by its name and by its group."""
    return {
        plain(entity.fields[field]): entity.fields["x"]
        for entity in draft.entities.values()
        for field in ("name", "group")
        if field in entity.fields and draft.model(entity).type in AIRFIELD_TYPES
    }


def _with_stranded_airborne(before: Draft, after: Draft) -> Draft:
    """An aircraft whose airfield has gone starts in the air over where that was."""
    was, left = _airfields(before), _airfields(after)
    return after.with_entities(
        {
            key: after.entities[key].changed(on=None, x=was[on])
            for key, on in _starts(after).items()
            if on in was and on not in left
        }
    )


def _free_name(entities: Iterable[Entity], name: str) -> str:
    taken = {plain(entity.fields["name"]) for entity in entities if "name" in entity.fields}
    if plain(name) not in taken:
        return name
    stem = name.rstrip("0123456789-")[: limits.MAX_NAME_CHARS - 6]
    return next(free for n in count(2) if plain(free := f"{stem}-{n}") not in taken)


def clamp_x(draft: Draft, x: float) -> int:
    return min(max(round(x), 0), int(draft.length_m))


def _clamp_y(y: float) -> int:
    return round(min(max(y, limits.LOWEST_GROUND_M), limits.HIGHEST_PLACE_M))
