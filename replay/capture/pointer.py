"""Takes the pointer's moves out of answers, so that what is left repeats and is stored once."""

from collections.abc import Callable
from typing import Any

Pair = list[int]
# Given a pair as it is stored or as it is meant, and its prediction: the other form, and the pair.
Convert = Callable[[Any, Pair], tuple[Any, Pair | None]]

MAX_COORDINATE = 1 << 24

_PREDICTED, _MOVED = {"moved": 0}, {"moved": 1}


class PointerModel:
    """Predicts each place and move from those before. Writing and reading run the same steps."""

    def __init__(self) -> None:
        self._place = [0, 0]
        self._place_at_get_rel = [0, 0]

    def take_out(self, question: str, answer: Any, numbers: list[int]) -> Any:
        def convert(value: Any, predicted: Pair) -> tuple[Any, Pair | None]:
            if not _is_pair(value):
                return value, None
            if value != predicted:
                numbers.extend(ours - theirs for ours, theirs in zip(value, predicted, strict=True))
            return _PREDICTED if value == predicted else _MOVED, value

        return self._convert(question, answer, convert)

    def put_back(self, question: str, answer: Any, next_number: Callable[[], int]) -> Any:
        def convert(value: Any, predicted: Pair) -> tuple[Any, Pair | None]:
            if value not in (_PREDICTED, _MOVED):
                return value, None
            pair = [each + next_number() for each in predicted] if value == _MOVED else predicted
            return pair, pair

        return self._convert(question, answer, convert)

    def _convert(self, question: str, answer: Any, convert: Convert) -> Any:
        if question == "mouse.get_pos":
            answer, place = convert(answer, self._place)
            self._place = place or self._place
        elif question == "mouse.get_rel":
            (x, y), (old_x, old_y) = self._place, self._place_at_get_rel
            answer, _ = convert(answer, [x - old_x, y - old_y])
            self._place_at_get_rel = self._place
        elif question.startswith("event.") and isinstance(answer, list):
            answer = [[kind, self._convert_event(details, convert)] for kind, details in answer]
        return answer

    def _convert_event(self, details: Any, convert: Convert) -> Any:
        if not isinstance(details, dict) or "pos" not in details:
            return details
        details, move = dict(details), None
        if "rel" in details:
            details["rel"], move = convert(details["rel"], [0, 0])
        (x, y), (across, down) = self._place, move or (0, 0)
        details["pos"], place = convert(details["pos"], [x + across, y + down])
        self._place = place or self._place
        return details


def _is_pair(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(each) is int and abs(each) < MAX_COORDINATE for each in value)
    )
