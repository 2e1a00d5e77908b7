"""Names the parts of a video, and picks a flight's best clips."""

from collections.abc import Callable, Sequence

from flight.files.cut import Bookmark
from flight.reports.highlights import Highlight, ranked
from sim.units import TICK_RATE
from viewer.film.film import Clip
from viewer.film.timeline import FilmTimeline

Chapters = list[tuple[float, str]]  # Each has its film time and its name.

_CLIP_PADDING = 1.8
_CHAPTER_SCORE = 20.0
_MAX_CHAPTERS = 100
_MIN_CHAPTER_TICKS = 3 * TICK_RATE


def clip_chapters(
    timeline: FilmTimeline, bookmarks_of: Callable[[Clip], Sequence[Bookmark]]
) -> Chapters:
    """A clip's chapter, or else its caption, and the named bookmarks within it."""
    chapters: Chapters = []
    for index, clip in enumerate(timeline.clips):
        names = [(timeline.starts[index], clip.chapter or clip.caption)]
        for mark in bookmarks_of(clip):
            if clip.start <= mark.tick < clip.end and mark.name not in dict(chapters).values():
                names.append((timeline.film_time(index, mark.tick), mark.name))
        for time, name in names:
            if name and not (chapters and chapters[-1][1] == name):
                chapters.append((time, name))
    return chapters


def highlight_chapters(timeline: FilmTimeline, highlights: Sequence[Highlight]) -> Chapters:
    """For a film of one clip. Each starts a little before its highlight. Bookmarks always win."""
    (clip,), starts = timeline.clips, dict[float, str]()
    for it in sorted(highlights, key=lambda it: (not it.named, -it.score)):
        if clip.start <= it.tick < clip.end and it.score > _CHAPTER_SCORE:
            start = max(clip.start, it.span().start)
            if start - clip.start < _MIN_CHAPTER_TICKS:
                start = clip.start
            if all(abs(start - other) >= _MIN_CHAPTER_TICKS for other in starts):
                starts[start] = it.caption
            elif it.named:
                starts[it.tick] = it.caption
        if len(starts) == _MAX_CHAPTERS:
            break
    return sorted((timeline.film_time(0, tick), name) for tick, name in starts.items())


def best_clips(
    highlights: Sequence[Highlight], ticks: int, count: int
) -> list[tuple[Highlight, range]]:
    """Returns the best highlights that do not overlap, each with the ticks of its own clip."""
    clips: list[tuple[Highlight, range]] = []
    for highlight in ranked(highlights):
        if len(clips) == count:
            break
        core, clip = highlight.span(), highlight.span(_CLIP_PADDING)
        shown = any(core.start < other.stop and other.start < core.stop for _, other in clips)
        if not shown and not highlight.kind.supporting:
            clips.append((highlight, range(max(clip.start, 0), min(clip.stop, ticks))))
    return clips
