"""What a frame of `battle` costs at 1080p, against one opaque plus one alpha full-screen blit."""

import statistics
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import viewer  # noqa: F401  Silences pygame's banner.

# isort: split
from pygame import SRCALPHA, Surface

from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import open_recording
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._table import Row, cpu_seconds
from viewer.camera.follow import FollowCamera
from viewer.camera.view import FOLLOW_ZOOM, Camera
from viewer.flat.renderer import Renderer
from viewer.picture.detail import DETAILS, FULL, Detail

_SIZE = 1920, 1080
_STARTS_S = (30, 60, 90)  # One repeat from each.
_FRAMES = 360
_ZOOM_OCTAVES = 2.0  # To either side of the follow camera's zoom, there and back in each repeat.


def measure() -> list[Row]:
    with TemporaryDirectory() as folder:
        ticks = _STARTS_S[-1] * TICK_RATE + _FRAMES
        playback = Playback(open_recording(fly("battle", 1, ticks, Path(folder) / "battle.a22")))
        moment, surface = playback.moment(_STARTS_S[0] * TICK_RATE), Surface(_SIZE, 0, 32)
        first_s = cpu_seconds(lambda: Renderer().draw(surface, moment, _camera(moment, 0)))
        costs = {
            detail: _costs(playback, detail, _STARTS_S if detail is FULL else _STARTS_S[:1])
            for detail in DETAILS
        }

    medians = {detail: [statistics.median(run) for run in runs] for detail, runs in costs.items()}
    worst = [statistics.quantiles(run, n=20)[-1] for run in costs[FULL]]
    return [
        Row("frame of battle, zooming: median", medians[FULL], "× two blits", at_most=7),
        Row("frame of battle, zooming: 95th percentile", worst, "× two blits", at_most=12),
        *(
            Row(
                f"first repeat at {each.name} detail",
                [medians[each][0] / medians[FULL][0]],
                "× full",
            )
            for each in DETAILS[1:]
        ),
        Row("first frame, with its textures", [first_s], "s"),
    ]


def _costs(playback: Playback, detail: Detail, starts_s: Sequence[int]) -> list[list[float]]:
    """Each frame's cost as a multiple of the blits', which are timed between the frames."""
    renderer, surface, opaque = Renderer(), Surface(_SIZE, 0, 32), Surface(_SIZE, 0, 32)
    translucent = Surface(_SIZE, SRCALPHA)
    translucent.fill((40, 80, 120, 128))
    opaque.fill((90, 140, 200))
    runs = []
    for start_s in starts_s:
        frames_s, blits_s = [], []
        for number in range(_FRAMES):
            moment = playback.moment(start_s * TICK_RATE + number)
            camera = _camera(moment, number)
            frames_s.append(
                cpu_seconds(partial(renderer.draw, surface, moment, camera, detail=detail))
            )
            blits_s.append(
                cpu_seconds(lambda: surface.fblits([(opaque, (0, 0)), (translucent, (0, 0))]))
            )
        baseline_s = statistics.median(blits_s)
        runs.append([frame_s / baseline_s for frame_s in frames_s])
    return runs


def _camera(moment: Moment, number: int) -> Camera:
    """Follows the autopilot's jet, at a zoom that never holds still."""
    followed = FollowCamera().at(moment, _SIZE[0] / _SIZE[1])
    octaves = _ZOOM_OCTAVES * (abs((4 * number / _FRAMES + 3) % 4 - 2) - 1)
    return Camera(followed.x, followed.y, FOLLOW_ZOOM * 2**octaves)
