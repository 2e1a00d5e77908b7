"""The states of an airplane's cycle through a carrier or a runway."""

from enum import Enum


class Phase(Enum):
    FLYING = "flying"
    APPROACH = "approach"  # Gear down, behind a friendly airfield and heading for it.

    # A carrier.
    TOUCHDOWN = "touchdown"  # On the deck, with the hook feeling for a wire.
    BOLTER = "bolter"
    ARRESTED = "arrested"
    ROLLING_BACK = "rolling_back"
    FOLDING = "folding"
    DESCENDING = "descending"

    # A runway.
    ROLL_OUT = "roll_out"
    TAXIING_IN = "taxiing_in"

    # In the hangar of either.
    SERVICING = "servicing"
    DIALOG = "dialog"  # Waits for the `loadout` or the `takeoff` button.
    LOADOUT = "loadout"  # Takes `fit` commands; `loadout` goes back and `takeoff` goes on.
    QUEUED = "queued"  # Waits for a place to launch from, and for the elevator.

    # A carrier.
    ASCENDING = "ascending"
    UNFOLDING = "unfolding"

    # Either.
    TAXIING_OUT = "taxiing_out"
    READY = "ready"  # The blast deflector rises; then `up` launches.
    LAUNCHING = "launching"  # The catapult's stroke, or the take-off run.
    CLIMB_OUT = "climb_out"  # The jet climbs and raises its gear; then control returns.
