"""A cut: the camera keys, bookmarks and marks that turn a flight into a film."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

MIN_SPEED, MAX_SPEED = 0.02, 100.0
MIN_ZOOM, MAX_ZOOM = 0.005, 40.0
MIN_FOV_DEG, FOV_DEG, MAX_FOV_DEG = 5.0, 40.0, 110.0

# The 3D cameras that a key can hand over to.
KEY_CAMERAS = ("follow", "chase", "cockpit", "flyby", "weapon", "overview")


class KeyPose(NamedTuple):
    """Where a camera stands in 3D, and the point that it looks at."""

    eye: tuple[float, float, float]
    look_at: tuple[float, float, float]
    roll_deg: float = 0.0
    fov_deg: float = FOV_DEG


@dataclass(frozen=True)
class CameraKey:
    """Looks at a `place`, or follows a thing; with neither, it hands over to the director.

    In 3D it may instead have a `pose`, which is measured from the thing if it follows one, or
    name one of KEY_CAMERAS.

    With `ease`, camera and speed glide here from the key before. Without it, they jump.
    """

    tick: int
    place: tuple[float, float] | None = None
    follow: int | None = None
    zoom: float = 3.0
    speed: float = 1.0
    ease: bool = True
    pose: KeyPose | None = None
    camera: str | None = None

    @property
    def solid(self) -> bool:
        """Whether it was set in 3D."""
        return self.pose is not None or self.camera is not None


@dataclass(frozen=True)
class Bookmark:
    tick: int
    name: str = ""


@dataclass(frozen=True)
class Cut:
    """Keys and bookmarks are in tick order, at most one of each to a tick."""

    keys: tuple[CameraKey, ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()
    in_tick: int | None = None
    out_tick: int | None = None

    def speed_at(self, time: float) -> float:
        """Seconds of game in a second of film, at a time in ticks."""
        if not self.keys:
            return 1.0
        following = bisect_right(self.keys, time, key=lambda key: key.tick)
        if following in (0, len(self.keys)) or not self.keys[following].ease:
            return self.keys[max(following - 1, 0)].speed
        before, after = self.keys[following - 1], self.keys[following]
        done = (time - before.tick) / (after.tick - before.tick)
        return float(before.speed * (after.speed / before.speed) ** (done**2 * (3 - 2 * done)))

    def keys_for(self, first: float, last: float) -> tuple[CameraKey, ...]:
        """The keys that shape the camera between two times: two on each side bend its path."""
        start, stop = (
            bisect_right(self.keys, it, key=lambda key: key.tick) for it in (first, last)
        )
        return self.keys[max(start - 2, 0) : stop + 2]

    def with_key(self, key: CameraKey) -> Self:
        keys = (*self.without_key(key.tick).keys, key)
        return replace(self, keys=tuple(sorted(keys, key=lambda key: key.tick)))

    def without_key(self, tick: int) -> Self:
        return replace(self, keys=tuple(key for key in self.keys if key.tick != tick))

    def with_bookmark(self, bookmark: Bookmark) -> Self:
        bookmarks = (*self.without_bookmark(bookmark.tick).bookmarks, bookmark)
        return replace(self, bookmarks=tuple(sorted(bookmarks, key=lambda mark: mark.tick)))

    def without_bookmark(self, tick: int) -> Self:
        return replace(self, bookmarks=tuple(mark for mark in self.bookmarks if mark.tick != tick))
