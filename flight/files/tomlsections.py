"""Cuts a TOML text at its headings, so that tables can be reordered with their comments."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Self

from flight.files.tomllines import plain_keys
from flight.files.tomlrewrite import Fields, TomlRewrite, with_lost_comments

_MAX_COMPARED = 40  # A changed table is compared with this many old ones.
_HEADING = re.compile(r"\[+([^]]*)\]+")


@dataclass(frozen=True)
class TomlSection:
    """One table of an array. `heading` includes the comments and blank lines above it."""

    heading: str
    body: str = ""

    def changed(self, before: Fields, after: Fields) -> Self:
        if before == after:
            return self
        rewrite = TomlRewrite(self.body)
        rewrite.change(before, after)
        return replace(self, body=rewrite.text())


def split_sections(text: str, lines: Iterable[int]) -> dict[int, TomlSection]:
    """The sections by the line of their heading, with the top of the file under 0.

    A line that holds no heading, as for a table written inline, is passed over.
    """
    rows = [f"{row}\n" for row in text.removesuffix("\n").split("\n")] if text else []
    headings = sorted({line for line in lines if rows[line - 1].lstrip().startswith("[")})
    tops = [_top_of(rows, line - 1) for line in headings]
    sections = {0: TomlSection("", "".join(rows[: tops[0] if tops else None]))}
    for line, (top, end) in zip(headings, pairwise([*tops, len(rows)]), strict=True):
        heading = _HEADING.sub(_plain_heading, rows[line - 1], count=1)
        sections[line] = TomlSection(
            "".join(rows[top : line - 1]) + heading, "".join(rows[line:end])
        )
    return sections


def join_sections(sections: Iterable[TomlSection], old_text: str) -> str:
    text = "".join(section.heading + section.body for section in sections)
    return with_lost_comments(text, old_text)


def match_tables(before: Sequence[Fields], after: Sequence[Fields]) -> list[int | None]:
    """For each new table, the index of the old one that is equal or else most like it."""
    equal: dict[str, deque[int]] = defaultdict(deque)
    for index, fields in enumerate(before):
        equal[repr(fields)].append(index)
    matches = [same.popleft() if (same := equal[repr(it)]) else None for it in after]
    spare = dict.fromkeys(sorted(set(range(len(before))).difference(matches)))
    for place, fields in enumerate(after):
        if matches[place] is None and spare:
            likeness = {
                old: sum(before[old][key] == fields[key] for key in fields)
                for old in islice(spare, _MAX_COMPARED)
            }
            matches[place] = best = max(likeness, key=likeness.__getitem__)
            del spare[best]
    return matches


def _plain_heading(found: re.Match[str]) -> str:
    """To TOML, `[[Clips]]` and a new `[[clips]]` would be two arrays."""
    return f"[[{'.'.join(plain_keys(found[1]))}]]"


def _top_of(rows: list[str], row: int) -> int:
    """The first of the comments straight above a heading, or of the blank lines above those."""
    while row and rows[row - 1].lstrip().startswith("#") and not _closes_text(rows[row - 1]):
        row -= 1
    while row and not rows[row - 1].strip():
        row -= 1
    return row


def _closes_text(row: str) -> bool:
    """The last line of a long text may start with a hash sign too."""
    return '"""' in row or "'''" in row
