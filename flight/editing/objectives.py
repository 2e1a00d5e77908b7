"""Changes to a draft's objectives. Each takes a draft and returns another."""

from itertools import count

from flight.editing.draft import Draft, Fields
from sim.setup.table import plain


def listed(draft: Draft) -> list[Fields]:
    return list(draft.get("objective", default=[]))


def added(draft: Draft) -> Draft:
    taken = {plain(fields.get("name", "")) for fields in listed(draft)}
    name = next(name for number in count(1) if (name := f"goal{number}") not in taken)
    new = {"name": name, "text": "Destroy the target"}
    return draft.with_setting("objective", value=[*listed(draft), new])


def with_field(draft: Draft, index: int, key: str, value: str | None) -> Draft:
    """None removes the key."""
    objectives = listed(draft)
    fields = {**objectives[index], key: value}
    objectives[index] = {key: it for key, it in fields.items() if it is not None}
    return draft.with_setting("objective", value=objectives)


def removed(draft: Draft, index: int) -> Draft:
    objectives = listed(draft)
    del objectives[index]
    return draft.with_setting("objective", value=objectives or None)
