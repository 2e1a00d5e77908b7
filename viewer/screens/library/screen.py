"""The library's screen."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import pygame
from pygame import Event, FRect

from flight.files.cutfile import cut_path
from flight.files.folders import SUFFIX, list_recordings, recordings_folder
from flight.files.library import Listing, delete_recording, read_listing, rename_recording
from flight.scores.ranking import Ranking
from flight.scores.scorecard import Scorecard
from replay import ReplayError, clock
from viewer.film.film_reader import FILM_SUFFIX, is_film
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.hud.medals import draw_medal
from viewer.screens.app import NAME, App
from viewer.screens.library.films import follow_rename, new_film_path, read_film_listing
from viewer.screens.library.thumbnails import Thumbnails
from viewer.ui.widgets import Button, Choice, Dialog, Form, ListBox, TextField, row

_WIDTH = 1480
_ROW_HEIGHT = 124
_READ_BUDGET_S, _RANK_BUDGET_S = 0.03, 0.012
_THUMBNAIL = FRect(0, 0, 192, 108)
_COLUMNS = {"Date": 740, "Length": 1000, "Outcome": 1120, "Score": 1290}
_NAME_WIDTH = 490
_OUTCOME_COLOURS = {"won": theme.GOOD, "lost": theme.BAD, "incomplete": theme.ACCENT}

_SORT_KEYS: dict[str, Callable[[Listing], Any]] = {
    "Newest": lambda listing: -listing.date.timestamp(),
    "Oldest": lambda listing: listing.date.timestamp(),
    "Name": lambda listing: listing.path.stem.casefold(),
    "Mission": lambda listing: (not listing.mission, listing.mission.casefold()),
    "Longest": lambda listing: -listing.seconds,
    "Outcome": lambda it: (it.outcome != "won", it.outcome != "lost", it.outcome),
}


class LibraryScreen(Form):
    heading = "Replays"

    def __init__(self, app: App) -> None:
        self._app = app
        self._listings: list[Listing] = []
        self._unread: list[Path] = []
        self._visible: list[Listing] = []  # The rows of the last frame.
        self._error = ""
        self._ranking = Ranking([])
        self._cards: dict[Path, Scorecard] = {}
        self._thumbnails = Thumbnails(app.renderer)
        self.rows = ListBox[Listing](
            [], self._draw_row, row_height=_ROW_HEIGHT, on_open=self._watch
        )
        self.search = TextField(
            "", "", lambda _: self._sort_and_filter(), placeholder="Type to search"
        )
        self.search.on_submit = lambda _: self._with_selected(self._watch)
        orders = [(name, name) for name in _SORT_KEYS]
        self.order = Choice("Sort", orders, "Newest", lambda _: self._sort_and_filter(0))
        self._buttons = [
            Button("Watch", lambda: self._with_selected(self._watch), "Enter"),
            Button("Beat this flight", lambda: self._with_selected(self._race)),
            Button("Rename", lambda: self._with_selected(self._ask_name), "F2"),
            Button("Delete", lambda: self._with_selected(self._ask_to_delete), "Del"),
            Button("New film", self._new_film),
            Button("Back", self.back, "Esc"),
        ]
        super().__init__([self.rows, self.search, self.order, *self._buttons])

    def enter(self) -> None:
        self._read_folder()

    def uncover(self) -> None:
        self._read_folder()

    def animating(self) -> bool:
        return bool(
            self._unread or self._thumbnails.missing(self._visible) or self._ranking.remaining
        )

    def update(self, elapsed_s: float) -> None:
        if self._unread:
            self._read_some()
            return
        self._thumbnails.work(self._visible)
        if self._ranking.remaining:
            self._ranking.work(_RANK_BUDGET_S)
            self._cards.update(self._ranking.entries)

    def typing(self) -> bool:
        return True  # Typing starts a search wherever the focus is.

    def shortcut(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT and event.text.strip():
            self.focus = self.search
            return self.search.handle_event(event)
        actions = {pygame.KSCAN_F2: self._ask_name, pygame.KSCAN_DELETE: self._ask_to_delete}
        if event.type == pygame.KEYDOWN and event.scancode in actions:
            self._with_selected(actions[event.scancode])
            return True
        return False

    def back(self) -> None:
        """Clears the search if there is one, and otherwise leaves."""
        if self.search.text:
            self.search.text, self.search.caret, self.focus = "", 0, self.rows
            self._sort_and_filter()
        else:
            super().back()

    def layout(self, canvas: Canvas) -> None:
        left, bottom = canvas.rect.centerx - _WIDTH / 2, canvas.rect.bottom
        self.search.rect = FRect(left + 620, 60, 480, 58)
        self.order.rect = FRect(left + 1112, 60, _WIDTH - 1112, 58)
        self.rows.rect = FRect(left, 196, _WIDTH, bottom - 196 - 128)
        row(self._buttons, FRect(left, bottom - 104, _WIDTH, 58))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self._visible, box = [], self.rows.rect
        canvas.text(self.heading, (box.left, 89), theme.TITLE)
        count, folder = len(self.rows.items), recordings_folder()
        where = f"{count} of {len(self._listings)}" if self.search.text else f"{count} in {folder}"
        canvas.text(where, (box.left, 166), theme.SMALL, max_width=700)
        for heading, left in _COLUMNS.items():
            canvas.text(heading, (box.left + left, 166), theme.LABEL)
        if not self.rows.items and not self._unread:
            empty = "No flights yet. Fly one, or drop a file on this window."
            words = self._error or ("Nothing matches." if self._listings else empty)
            canvas.paragraph(
                words, (box.left, box.centery - 40, box.width, 120), theme.BODY, "centre"
            )

    def _list_files(self) -> list[Path]:
        return list_recordings(suffixes=(SUFFIX, FILM_SUFFIX))

    def _read_folder(self) -> None:
        self.window.set_title(f"{NAME} – Replays")
        try:
            self._unread, self._error = self._list_files(), ""
        except ReplayError as error:
            self._unread, self._error = [], str(error)
        self._ranking = Ranking([path for path in self._unread if not is_film(path)])
        # Old rows stay until they are read again, so that the selection does not jump.
        present = set(self._unread)
        self._listings = [listing for listing in self._listings if listing.path in present]
        self._read_some()

    def _read_some(self) -> None:
        deadline = perf_counter() + _READ_BUDGET_S
        listings = {listing.path: listing for listing in self._listings}
        while self._unread and perf_counter() < deadline:
            path = self._unread.pop()
            listings[path] = _listing_of(path)
        self._listings = list(listings.values())
        self._sort_and_filter(0 if self.rows.index == 0 else None)

    def _sort_and_filter(self, index: int | None = None) -> None:
        found = [listing for listing in self._listings if listing.matches(self.search.text)]
        found.sort(key=lambda listing: (listing.date, listing.path), reverse=True)
        self.rows.set_items(sorted(found, key=_SORT_KEYS[self.order.value]))
        if index is not None:
            self.rows.select(index)

    def _with_selected(self, action: Callable[[Listing], None]) -> None:
        if self.rows.selected:
            action(self.rows.selected)

    def _watch(self, listing: Listing) -> None:
        if is_film(listing.path):
            self._app.navigator.film(listing.path)
        else:
            self._app.navigator.theatre(listing.path, 0.0, 0)

    def _new_film(self) -> None:
        with self._app.error_dialog("No film can be made here"):
            self._app.navigator.film(new_film_path(recordings_folder()))

    def _race(self, listing: Listing) -> None:
        if is_film(listing.path):
            self.window.notify("A film cannot be raced. Choose a flight.")
        else:
            self._app.navigator.race(listing.path)

    def _ask_name(self, listing: Listing) -> None:
        def rename() -> None:
            with self._app.error_dialog("Not renamed"):
                self._app.film.close(listing.path)
                renamed = rename_recording(listing.path, name.text, listing.suffix)
                films = filter(is_film, [*(it.path for it in self._listings), *self._unread])
                for fault in follow_rename(films, listing.path, renamed):
                    self._app.warn(fault)
                self._listings.append(_listing_of(renamed))
                self._read_folder()
                paths = [each.path for each in self.rows.items]
                self.rows.select(paths.index(renamed) if renamed in paths else 0)

        name = TextField("", listing.name)
        dialog = Dialog("Rename", "", [("Rename", rename), ("Cancel", None)], [name])
        name.on_submit = lambda _: dialog.close(rename)
        self.window.push(dialog)

    def _ask_to_delete(self, listing: Listing) -> None:
        def delete() -> None:
            with self._app.error_dialog("Not deleted"):
                self._app.film.close(listing.path)
                delete_recording(listing.path)
            self._read_folder()

        cut = " and its cut" if cut_path(listing.path).exists() else ""
        question = f"{listing.path.name}{cut} will be gone for good."
        title = f"Delete this {'film' if is_film(listing.path) else 'flight'}?"
        self.window.push(Dialog(title, question, [("Keep", None), ("Delete", delete)]))

    def _draw_row(self, canvas: Canvas, box: FRect, listing: Listing, selected: bool) -> None:
        self._visible.append(listing)
        frame = _THUMBNAIL.move_to(midleft=(box.left + 6, box.centery))
        canvas.box(frame, theme.WELL, 4)
        if picture := self._thumbnails.get(listing):
            size = canvas.pixels(_THUMBNAIL).size
            key = "thumbnail", listing.identity, size
            scaled = canvas.cache.get(key, lambda: pygame.transform.smoothscale(picture, size))
            canvas.picture(scaled, frame.center)

        left, y = frame.right + 24, box.centery
        canvas.text(listing.name, (left, y - 18), theme.HEADING.sized(28), max_width=_NAME_WIDTH)
        if listing.error:
            style = theme.SMALL.coloured(theme.BAD)
            canvas.text(listing.error, (left, y + 22), style, max_width=1200)
            return
        mission = listing.mission + (" · taken over from another flight" if listing.branch else "")
        canvas.text(mission, (left, y + 22), theme.SMALL, max_width=_NAME_WIDTH)
        outcome = theme.CONTROL.coloured(_OUTCOME_COLOURS.get(listing.outcome, theme.MUTED))
        cells = (
            (f"{listing.date:%Y-%m-%d  %H:%M}", theme.BODY),
            (clock(int(listing.seconds), 1), theme.BODY),
            (canvas.shortened(listing.outcome.capitalize() or "–", outcome, 155), outcome),
        )
        for (words, style), offset in zip(cells, _COLUMNS.values(), strict=False):
            canvas.text(words, (box.left + offset, y), style)
        if card := self._cards.get(listing.path):
            _draw_score(canvas, (box.left + _COLUMNS["Score"], y), card)


def _draw_score(canvas: Canvas, at: Point, card: Scorecard) -> None:
    x, y = at
    draw_medal(canvas, (x + 18, y), 18, card.medal)
    style = theme.NUMBER.coloured(theme.MUTED if card.marks else theme.WHITE)
    canvas.text(f"{card.score:,}", (x + 48, y - 12 * bool(card.marks)), style)
    if card.marks:
        canvas.text(card.marks[-1], (x + 48, y + 16), theme.SMALL.sized(18))


def _listing_of(path: Path) -> Listing:
    return read_film_listing(path) if is_film(path) else read_listing(path)
