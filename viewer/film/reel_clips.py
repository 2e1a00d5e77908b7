"""How a reel shows one highlight: its caption, its slow motion and its camera."""

from dataclasses import replace
from math import ceil

from flight.files.cut import MIN_SPEED, CameraKey
from flight.reports.highlights import Highlight, HighlightKind
from sim.units import NOBODY, TICK_RATE
from viewer.camera.perspective import ViewKind
from viewer.film.film import Clip

CLOSE_UP_SPEED = 0.5

_MAX_LEAD_SHARE = 0.7
# A close-up starts tight and draws back as the fire grows. Each of these is the subject's length
# in pixels, and then the least and the greatest zoom.
_TIGHT, _DRAWN_BACK = (950.0, 6.5, 15.0), (420.0, 5.0, 7.0)
_DRAW_BACK_TICKS = 60
_MAX_ORBITED_M = 15.0
_GROUND_DROP_PX = 280.0  # A ground target stands this far below the middle, under its fire.
# The director may be watching a kill at the time of these, so the camera is told what to follow.
# The jet is closer than the director ever has it in a fight, or the cut would look like a jolt.
_FOLLOWED_ZOOMS = {HighlightKind.ASIDE: 3.6, HighlightKind.WOUND: 9.0, HighlightKind.RELEASE: 9.0}
_CAPTURE_ZOOMS = 11.0, 20.0  # Little moves in a capture, so the camera does, in to the troops.


def _with_caption(clip: Clip, highlight: Highlight) -> Clip:
    """A caption waits for its event, so that it gives nothing away."""
    timeless = highlight.kind in (HighlightKind.NEWS, HighlightKind.RADIO)
    at = None if timeless and highlight.thing == NOBODY else highlight.tick
    return replace(clip, caption=highlight.caption, detail=highlight.detail, caption_at=at)


def is_directed(highlight: Highlight) -> bool:
    """Whether its clip leaves the camera to the director."""
    return highlight.kind not in (*_FOLLOWED_ZOOMS, HighlightKind.CAPTURE)


def highlight_clip(whole: Clip, highlight: Highlight, start: float, end: float, slow: bool) -> Clip:
    clip = _with_caption(replace(whole, start=start, end=end), highlight)
    if slow and highlight.kind.slowest < 1:
        clip = replace(clip, slow_at=highlight.peak_tick, slow_speed=highlight.kind.slowest)
    if whole.camera or whole.follow or is_directed(highlight):
        return clip
    if highlight.kind is HighlightKind.CAPTURE:
        moves = zip((int(start), ceil(end)), _CAPTURE_ZOOMS, strict=True)
        return replace(clip, keys=tuple(_close_key(highlight, *move) for move in moves))
    if clip.shown_view is ViewKind.SOLID:
        return replace(clip, camera="follow", follow=highlight.thing, keys=())
    key = CameraKey(int(start), follow=highlight.thing, zoom=_FOLLOWED_ZOOMS[highlight.kind])
    return replace(clip, keys=(key,))


def close_up(whole: Clip, highlight: Highlight, seconds: float, lead_s: float) -> Clip:
    """The moment slowly, and close to its subject."""
    speed = max(CLOSE_UP_SPEED * whole.speed, MIN_SPEED)
    ticks = max(round(seconds * speed * TICK_RATE), 1)
    # It begins before the first kill of an attack, if the best one then still fits.
    before = min(highlight.peak_ticks + lead_s * speed * TICK_RATE, _MAX_LEAD_SHARE * ticks)
    start = max(whole.start, highlight.peak_tick - round(before))
    end = max(min(whole.end, start + ticks), start + 1)
    clip = replace(whole, start=start, end=end, speed=speed, follow=None, keys=())
    if highlight.thing == NOBODY:
        return replace(clip, camera="overview" if whole.camera == "follow" else "follow")
    # Seen from the side, a large subject is never end-on, nor an aircraft behind its own smoke.
    small = highlight.kind is HighlightKind.STRIKE and highlight.size_m < _MAX_ORBITED_M
    if small and clip.shown_view is ViewKind.SOLID:
        return replace(clip, camera="orbit", follow=highlight.thing)
    last_tick = max(highlight.peak_tick, ceil(start)) + _DRAW_BACK_TICKS
    keys = (
        _close_key(highlight, int(start), _zoom(highlight, *_TIGHT)),
        _close_key(highlight, last_tick, _zoom(highlight, *_DRAWN_BACK)),
    )
    return replace(clip, camera=None, keys=keys)


def _zoom(subject: Highlight, pixels: float, least: float, most: float) -> float:
    return round(min(max(pixels / max(subject.size_m, 1.0), least), most), 1)


def _close_key(subject: Highlight, tick: int, zoom: float) -> CameraKey:
    """The camera rides with an aircraft until it is hit, and then stays with the fireball."""
    flying = subject.kind is HighlightKind.AIR_KILL
    if subject.place is None or (flying and tick <= subject.peak_tick):
        return CameraKey(tick, follow=subject.thing, zoom=zoom)
    x, y = subject.place
    return CameraKey(
        tick, (round(x), round(y if flying else y + _GROUND_DROP_PX / zoom)), zoom=zoom
    )
