"""Choosing a height image, and the line across it to fly along."""

from collections.abc import Callable
from pathlib import Path

from pygame import FRect, Surface

from flight.files.paths import shown_path, typed_path
from flight.missions.terrain_fitting import heights_from_row, relief_of
from flight.terrain.image_library import own_folder, own_images, shipped_images
from flight.terrain.images import HeightImage, read_height_image
from flight.terrain.landscape import Heights
from flight.terrain.options import DEFAULT_MAX_HEIGHT_M, ColourChannel, Encoding
from flight.terrain.relief import Relief
from replay import ReplayError
from sim.limits import HIGHEST_GROUND_M
from viewer.editor import overlay
from viewer.editor.overview import profile
from viewer.editor.relief.models import BACKGROUND, ShadedMap
from viewer.editor.relief.view import ReliefView
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.widgets import Button, Choice, Form, ListBox, Slider, TextField, column, row
from viewer.ui.widgets.listbox import draw_text_row

_SIDE, _MARGIN, _PROFILE = 520, 32, 150
_HINT = "Drag the line to move it. Drag elsewhere to turn, and use the wheel to zoom."
_MAP_HINT = "Drag the line to move it. With OpenGL 3.3, this map would be in 3D."
_PROFILE_POINTS = 4000
_ENCODINGS = (
    ("Plain", None),
    ("Terrain-RGB", Encoding.TERRAIN_RGB),
    ("Terrarium", Encoding.TERRARIUM),
)


class ReliefScreen(Form):
    """`on_choose` gets a name, a line of heights and a relief. With `on_clear` it offers none too.

    Shown again, it is as it was left.
    """

    def __init__(
        self,
        on_choose: Callable[[str, Heights, Relief], object],
        on_clear: Callable[[], object] | None = None,
    ) -> None:
        self._on_choose, self._on_clear = on_choose, on_clear
        self.image: HeightImage | None = None
        self._path, self._problem = Path(), ""
        self.view = ReliefView(self._set_row)
        self._list = ListBox[Path](
            [],
            _draw_name,
            row_height=54,
            on_select=self._read,
            on_open=lambda _: self._choose(),
        )
        self._file = TextField(
            "", placeholder="Type a path, or drop a file", limit=1000, on_submit=self._open_typed
        )
        self._row = Slider(
            "Flight line", 0, lambda at: self._set_row(int(at)), step=1, show="{:.0f}".format
        )
        self._height = Slider(
            "Full height",
            DEFAULT_MAX_HEIGHT_M,
            lambda _: self._reshape(),
            low=20,
            high=HIGHEST_GROUND_M,
            step=10,
            show="{:.0f} m".format,
        )
        channels = [(channel.name.title(), channel) for channel in ColourChannel]
        self._channel = Choice("Channel", channels, ColourChannel.RED, self._reread)
        self._encoding = Choice[Encoding | None]("Encoding", _ENCODINGS, None, self._reread)
        self._options = [self._file, self._row, self._height, self._channel, self._encoding]
        self._buttons = [Button("Use it", self._choose), Button("Back", self.back)]
        if on_clear:
            self._buttons.insert(1, Button("Use none", self._clear))
        super().__init__([self._list, *self._options, *self._buttons, self.view])

    def enter(self) -> None:
        chosen = self._list.selected
        paths = [*shipped_images(), *own_images(), *self._list.items]
        self._list.items = list(dict.fromkeys(paths))
        self._list.select(self._list.items.index(chosen) if chosen else 0)

    def take_file(self, path: Path) -> bool:
        self.open(path)
        return True

    def update(self, elapsed_s: float) -> None:
        if self.view.settle(elapsed_s):
            self.window.redraw()

    def open(self, path: Path) -> None:
        if path not in self._list.items:
            self._list.items = [*self._list.items, path]
        self._list.select(self._list.items.index(path))

    def layout(self, canvas: Canvas) -> None:
        width, foot = _SIDE - 2 * _MARGIN, canvas.rect.bottom - _MARGIN - Button.height
        self._list.rect = FRect(_MARGIN, 130, width, foot - 586)
        column(self._options, _MARGIN, foot - 350, width)
        row(self._buttons, FRect(_MARGIN, foot, width, Button.height))
        self.view.rect = FRect(_SIDE, 0, canvas.rect.width - _SIDE, canvas.rect.height - _PROFILE)

    def paint(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.NIGHT)
        canvas.text("Ground from a picture", (_MARGIN, 74), theme.HEADING)
        words = f"Pictures in {shown_path(own_folder())} are listed too."
        box = _MARGIN, self._list.rect.bottom + 12, self._list.rect.width, 84
        canvas.paragraph(words, box, theme.SMALL.sized(19))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        view, image = self.view.rect, self.image
        area = canvas.pixels((view.left, view.bottom, view.width, _PROFILE))
        if image is None:
            canvas.surface.fill(BACKGROUND, area)
            box = FRect(view.left + 100, view.centery, view.width - 200, 300)
            canvas.paragraph(self._problem, box, theme.BODY.coloured(theme.BAD), "centre")
            return
        line = self._line(image)
        key = "profile", line.tobytes(), area.size
        canvas.surface.blit(canvas.cache.get(key, lambda: _profile_of(line, area.size)), area)
        facts = f"{image.columns}×{image.rows} · row {self.view.row}"
        facts += f" · {line.min():,.0f} to {line.max():,.0f} m"
        canvas.text(facts, (view.left + 24, view.bottom - 26), theme.SMALL.coloured(theme.WHITE))
        hint = _MAP_HINT if isinstance(self.view.model, ShadedMap) else _HINT
        overlay.draw_tag(canvas, hint, (view.centerx, 36), theme.MUTED)

    def _open_typed(self, text: str) -> None:
        if text.strip():
            self.open(typed_path(text))

    def _reread(self, _: object) -> None:
        self._list.select(self._list.index)

    def _read(self, path: Path) -> None:
        same, self._path = path == self._path, path
        if not same:
            self._encoding.value = None
        try:
            self.image = image = read_height_image(path, self._channel.value, self._encoding.value)
        except ReplayError as error:
            self.image, self.view.model, self._problem = None, None, str(error)
        else:
            self._row.high = max(image.rows - 1, 1)
            self._height.enabled = image.scalable
            self._channel.enabled = image.full_scale is not None
            self._set_row(self.view.row if same else image.rows // 2)
            self._reshape()
            if image.notice:
                self.window.notify(image.notice.replace("use --encoding", "set Encoding to"))
        self._buttons[0].enabled = self.image is not None

    def _reshape(self) -> None:
        if self.image:
            self.view.show(self.image, self._height.value)

    def _set_row(self, row: int) -> None:
        self.view.row = self._row.value = min(row, self.image.rows - 1 if self.image else 0)

    def _line(self, image: HeightImage) -> Heights:
        return image.line(self.view.row, self._height.value)

    def _choose(self) -> None:
        if self.image:
            self.window.pop()
            relief = relief_of(self.image, self.view.row, self._height.value)
            self._on_choose(self.image.path.stem, self._line(self.image), relief)

    def _clear(self) -> None:
        self.window.pop()
        if self._on_clear:
            self._on_clear()


def _profile_of(line: Heights, size: tuple[int, int]) -> Surface:
    return profile(heights_from_row(line, _PROFILE_POINTS, lambda _: None), size, HIGHEST_GROUND_M)


def _draw_name(canvas: Canvas, box: FRect, path: Path, selected: bool) -> None:
    name = path.stem.title() if path in shipped_images() else path.name
    draw_text_row(canvas, box, name, selected)
