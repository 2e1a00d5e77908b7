"""Commands as a CSV table: `tick,seat,buttons`, and `stick` if one is used."""

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path

from flight.files.notices import post_notice
from flight.files.textfile import read_text
from replay import Recording, ReplayError
from sim import commands
from sim.limits import MAX_PYLONS, MAX_SEATS, MAX_STORES
from sim.setup.table import plain, shown, unknown

_REQUIRED = ("tick", "seat", "buttons")
_COLUMNS = (*_REQUIRED, "stick")
_TYPO_SIMILARITY = 0.7  # "stik" passes as a typo of "stick", but "section" not as one of "seat".
_SEPARATORS = ",;\t|"
_MAX_TITLE_LINES = 1000
_FIT = re.compile(r"pylon([0-9])=([0-9]{1,2})")
_SPREADSHEET_ERROR = re.compile(r"#(?:(?:ref|value|num|null|div/0)!|name\?|n/a)")
_SWALLOWED_ROW = re.compile(r"(?m)^(?:[^,;\t|\n]*+[,;\t|]){2}")
_WHOLE = re.compile(r"\+?([0-9]{1,12})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?", re.IGNORECASE)


class InputTable:
    """A row holds until that seat's next row. Before its first, a seat presses nothing."""

    def __init__(self, changes: dict[tuple[int, int], int]) -> None:
        self.seats = max((seat for _, seat in changes), default=0) + 1
        self._ticks: list[list[int]] = [[-1] for _ in range(self.seats)]
        self._commands: list[list[int]] = [[0] for _ in range(self.seats)]
        for (tick, seat), command in sorted(changes.items()):
            self._ticks[seat].append(tick)
            self._commands[seat].append(command)

    def commands_at(self, tick: int) -> list[int]:
        return [
            held[bisect_right(ticks, tick) - 1]
            for ticks, held in zip(self._ticks, self._commands, strict=True)
        ]


def read_input_table(path: Path) -> InputTable:
    lines = read_text(path).split("\n")
    start, separator = _find_heading(path, lines)
    rows = csv.reader(
        io.StringIO("\n".join(lines[start:])), delimiter=separator, skipinitialspace=True
    )
    changes: dict[tuple[int, int], int] = {}
    lines_read = 0
    try:
        columns = _read_columns(next(rows))
        lines_read = rows.line_num
        for row in rows:
            if rows.line_num > lines_read + 1 and not _only_notes_wrap(row, columns):
                raise ValueError("a quote is opened and not closed on this line")
            if _is_data(row, columns):
                tick, seat, command = _read_row(row, columns)
                if changes.setdefault((tick, seat), command) != command:
                    raise ValueError(f"seat {seat} already has another row for tick {tick}")
            lines_read = rows.line_num
    except (ValueError, csv.Error) as error:
        raise ReplayError(f"{path}:{start + lines_read + 1}: {error}") from None
    if ignored := [shown(column) for column in columns if column and column not in _COLUMNS]:
        post_notice(f"{path}: ignored the column{'s' * (len(ignored) > 1)} {', '.join(ignored)}")
    return InputTable(changes)


def table_lines(recording: Recording) -> Iterator[str]:
    """A recording's commands, with a first row for every seat so that none is lost."""
    changes = {(0, seat): 0 for seat in range(recording.header.seats)}
    changes |= {(tick, seat): command for tick, seat, command in recording.changes()}
    with_stick = any(commands.stick_of(command) for command in changes.values())
    yield ",".join(_COLUMNS if with_stick else _REQUIRED)
    for (tick, seat), command in sorted(changes.items()):
        stick = f",{round(commands.stick_of(command), 2):g}" if with_stick else ""
        yield f"{tick},{seat},{' '.join(button_names(command))}{stick}"


def button_names(command: int) -> list[str]:
    names = [name for name, bit in commands.BUTTONS.items() if command & bit]
    if pylon := commands.pylon_of(command):
        names.append(f"pylon{pylon}={commands.store_of(command)}")
    return names


def describe_command(command: int) -> str:
    """A command for a message, such as `up + gun + stick -0.4`."""
    names = button_names(command)
    if deflection := commands.stick_of(command):
        names.append(f"stick {round(deflection, 2):g}")
    return " + ".join(names) or "nothing"


def _find_heading(path: Path, lines: list[str]) -> tuple[int, str]:
    """The line that names the columns, below any title, and what separates them."""
    for number, line in enumerate(lines[:_MAX_TITLE_LINES]):
        if line.lstrip().startswith("#"):
            continue
        for separator in _SEPARATORS:
            cells = [plain(_cleaned(cell).strip('"')) for cell in line[:1000].split(separator)]
            if len(set(cells) & set(_REQUIRED)) >= 2:
                return number, separator
    raise ReplayError(f"{path}: no line names the columns {', '.join(_REQUIRED)}")


def _read_columns(row: list[str]) -> list[str]:
    columns = [plain(_cleaned(cell)) for cell in row]
    for column in filter(None, columns):
        if column not in _COLUMNS:
            # If the real column is present, a similar name such as "ticket" is not a typo.
            absent = [name for name in _COLUMNS if name not in columns]
            if get_close_matches(column[:100], absent, 1, _TYPO_SIMILARITY):
                raise ValueError(unknown("column", column, absent))
        elif columns.count(column) > 1:
            raise ValueError(f"the column {column!r} is there twice")
    for column in _REQUIRED:
        if column not in columns:
            raise ValueError(f"the column {column!r} is missing")
    return columns


def _only_notes_wrap(row: list[str], columns: list[str]) -> bool:
    """A note may run over lines, unless one of them looks like a row that a quote swallowed."""
    return all(
        column and column not in _COLUMNS and not _SWALLOWED_ROW.search(cell, cell.index("\n"))
        for cell, column in zip_longest(row, columns, fillvalue="")
        if "\n" in cell
    )


def _is_data(row: list[str], columns: list[str]) -> bool:
    """False for a row with only notes, for a comment, and for a repeated heading."""
    cells = [plain(_cleaned(cell)) for cell in row]
    pairs = zip_longest(cells, columns, fillvalue="")
    read = [cell for cell, column in pairs if not column or column in _COLUMNS]
    if not any(read):
        return False
    is_comment = read[0].startswith("#") and not _SPREADSHEET_ERROR.fullmatch(read[0])
    return not is_comment and cells != columns


def _read_row(row: list[str], columns: list[str]) -> tuple[int, int, int]:
    cells = dict.fromkeys(_COLUMNS, "")
    for index, cell in enumerate(map(_cleaned, row)):
        if index < len(columns) and columns[index]:
            cells[columns[index]] = cell
        elif cell:
            raise ValueError(f"{shown(cell)} is under no column; put spaces between buttons")
    seat = _whole_number("seat", cells["seat"])
    if seat >= MAX_SEATS:
        raise ValueError(f"seat {seat} is past the limit; seats count from 0 to {MAX_SEATS - 1}")
    return (
        _whole_number("tick", cells["tick"]),
        seat,
        _buttons(cells["buttons"]) | _stick(cells["stick"]),
    )


def _cleaned(cell: str) -> str:
    return " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())


def _whole_number(column: str, cell: str) -> int:
    if match := _WHOLE.fullmatch(cell):
        return int(match[1])
    raise ValueError(f"{column} must be a whole number from 0, in digits alone, not {shown(cell)}")


def _buttons(cell: str) -> int:
    command = 0
    for name in re.findall(r"[^\s,;+|]+", cell.lower()):
        fit = _FIT.fullmatch(name)
        if name in commands.BUTTONS:
            command |= commands.BUTTONS[name]
        elif fit is None:
            raise ValueError(unknown("button", name, commands.BUTTONS))
        elif commands.pylon_of(command):
            raise ValueError("a row can fit only one pylon")
        elif 1 <= int(fit[1]) <= MAX_PYLONS and int(fit[2]) <= MAX_STORES:
            command |= commands.fit(int(fit[1]), int(fit[2]))
        else:
            raise ValueError(f"{name}: pylons run to {MAX_PYLONS}, and stores to {MAX_STORES}")
    return command


def _stick(cell: str) -> int:
    number = cell.replace(",", ".").replace("\N{MINUS SIGN}", "-") or "0"
    if _DECIMAL.fullmatch(number) and abs(float(number)) <= 1.0:
        return commands.stick(float(number))
    raise ValueError(f"stick must be a number from -1 (pushed) to 1 (pulled), not {shown(cell)}")
