"""What the players of a mission choose in the lobby, and the setup that their choices make."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from flight.missions.catalogue import playable_jets
from flight.missions.mission import DEFAULT_MISSION, Mission, load_mission
from replay import ReplayError
from replay.net import Offer, Option, Player
from replay.net.codec import encode
from replay.net.limits import MAX_HOST_MESSAGE_BYTES
from sim.setup.models import Airframe
from sim.setup.table import SetupError, plain
from sim.units import NEUTRAL, SIDES

_SIDE, _JET = range(2)  # Indexes into the offer's options.

_MAX_BRIEFING_CHARS = 4000


class Pick(NamedTuple):
    """What a lobby shows of a player. `jet` is None for one that only the mission defines."""

    side: int
    jet_title: str
    jet: Airframe | None


def offer_of(mission: Mission, seats: int) -> Offer:
    """The lobby's offer: any playable jet, on any side for which the mission has a seat."""
    sides, jets, listed = _sides(mission), _jets(mission), mission.outline.seats
    options = (
        Option("Side", tuple(SIDES[side].capitalize() for side in sides)),
        Option("Jet", tuple(jet.title for jet in jets)),
    )
    places = [listed[seat % len(listed)] for seat in range(seats)]
    names = [jet.name for jet in jets]
    defaults = tuple((sides.index(it.side), names.index(it.model.name)) for it in places)
    offer = Offer(mission.title, mission.briefing[:_MAX_BRIEFING_CHARS], options, defaults)
    if len(encode(offer)) > MAX_HOST_MESSAGE_BYTES:
        raise ReplayError(
            f"the titles of {len(jets)} playable jets are past the lobby's limit"
            f" of {MAX_HOST_MESSAGE_BYTES >> 10} KB"
        )
    return offer


def with_players(mission: Mission, players: Sequence[Player]) -> Mission:
    """Each player takes the next seat of the chosen side. A reused seat starts higher."""
    taken, seated, tables = set(map(plain, mission.outline.groups)), Counter[int](), []
    for number, player in enumerate(players, 1):
        side, jet = _sides(mission)[player.choices[_SIDE]], _jets(mission)[player.choices[_JET]]
        own = [index for index, place in enumerate(mission.outline.seats) if place.side == side]
        lap, index = divmod(seated[side], len(own))
        seated[side] += 1
        table = mission.seat_table(own[index], lap, jet.name)
        name = player.name
        while plain(name) in taken:  # Otherwise the script would mistake the player for that group.
            name += f" {number}"
        tables.append(_named(table, name))
    try:
        return mission.changed(mission.plan, {"seat": tables, "sandbox": False})  # No edits.
    except SetupError as error:  # Such as a script that names a seat which nobody took.
        fault = error.args[0][0]
        raise ReplayError(f"{mission.name} cannot be flown with these seats: {fault}") from error


def pick_of(offer: Offer, player: Player) -> Pick:
    """A guest has no setup yet, so it goes by the titles on offer."""
    titles = dict(enumerate(offer.titles(player.choices)))
    side, title = titles.get(_SIDE, "").lower(), titles.get(_JET, "")
    return Pick(SIDES.index(side) if side in SIDES else NEUTRAL, title, _builtin_jets().get(title))


def _named(table: dict[str, Any], name: str) -> dict[str, Any]:
    """Names a seat. Its old name becomes its group, so that the script still finds it."""
    if "name" not in table:
        return {**table, "name": name}
    return table if "group" in table else {**table, "name": name, "group": table["name"]}


def _sides(mission: Mission) -> list[int]:
    return sorted({seat.side for seat in mission.outline.seats})


@cache
def _builtin_jets() -> dict[str, Airframe]:
    return {jet.title: jet for jet in _jets(load_mission(DEFAULT_MISSION))}


def _jets(mission: Mission) -> list[Airframe]:
    return playable_jets(mission.outline.catalogue)
