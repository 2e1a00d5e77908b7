"""The versions of the rules, and every difference between them. See docs/determinism.md."""

from typing import Final, final


@final
class Ruleset:
    """The table of flags. Each names one difference, and is on from the ruleset that brought it."""

    def __init__(self, number: int, name: str) -> None:
        self.number: Final = number
        self.name: Final = name

        # A carrier turns round to go back, rather than steaming astern.
        self.carriers_go_about = number >= 2

        # A jet that is lost when only the landing is left is not replaced.
        self.last_jet_flies_home = number >= 2

        # The catalogue: its `[tuning]` tables, and a pickup's `life_ticks`.
        self.catalogue_has_tuning = number >= 2
        self.pickups_expire = number >= 2

        # The setup: `difficulty` and `medals`, which no rule reads.
        self.setups_have_labels = number >= 2

        # Scripts: a counter or a tally wherever a count goes, and in braces in a text.
        self.scripts_have_amounts = number >= 2

        # Digests: where a combatant was placed, which pilots and balloons go back to.
        self.digests_cover_home = number >= 2


RULESETS: Final = {
    1: Ruleset(1, "original"),
    2: Ruleset(2, "homeward"),
}
