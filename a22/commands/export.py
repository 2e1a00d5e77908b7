import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

from a22.captures import game_for
from a22.export_progress import export_with_progress
from a22.options import (
    CAMERA_HELP,
    Force,
    GameName,
    PythonPath,
    ViewName,
    check_output,
    one_of,
    time_option,
)
from a22.output import ExitCode
from viewer.camera.choice import CAMERAS
from viewer.camera.perspective import ViewKind
from viewer.film.film_reader import film_name
from viewer.film.request import ExportRequest
from viewer.video.plan import VideoQuality

_SIZE = re.compile(r"(\d{1,6})\s*[x×]\s*(\d{1,6})", re.ASCII | re.IGNORECASE)
_BYTES = re.compile(r"(\d{1,12}(?:\.\d*)?|\.\d+)\s*(?:([kmg])(i?))?b?", re.ASCII | re.IGNORECASE)
_RATE = re.compile(r"\d{1,6}(?:\.\d{0,6}|/[1-9]\d{0,5})?|\.\d{1,6}", re.ASCII)
_NTSC_RATES = {"23.976": 24, "23.98": 24, "29.97": 30, "59.94": 60}


def _size(text: str) -> tuple[int, int]:
    if match := _SIZE.fullmatch(text.strip()):
        return int(match[1]), int(match[2])
    raise typer.BadParameter(f"{text!r} is not a size; write it as 1280x720")


def _bytes(text: str) -> int:
    if match := _BYTES.fullmatch(text.strip()):
        power = " kmg".index((match[2] or " ").lower())
        return int(Fraction(match[1]) * (1024 if match[3] else 1000) ** power)
    raise typer.BadParameter(f"{text!r} is not a file size; write it as 10MB or 500KB")


def _rate(text: str) -> Fraction:
    if text in _NTSC_RATES:
        return Fraction(1000 * _NTSC_RATES[text], 1001)
    if _RATE.fullmatch(text.strip()):
        return Fraction(text).limit_denominator(1001)
    raise typer.BadParameter(f"{text!r} is not a frame rate; write 30, 29.97 or 30000/1001")


def _camera(text: str) -> str:
    return one_of(CAMERAS, text)


def _quality(text: str) -> VideoQuality:
    return VideoQuality(one_of([*VideoQuality], text))


def _option(name: str, metavar: str, description: str, parser: Any = None) -> Any:
    return typer.Option(name, metavar=metavar, help=description, parser=parser, show_default=False)


def run(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="A recording or a film. A reel takes several."),
    ],
    out: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="OUT", help="By default, an MP4 beside FILE."),
    ] = None,
    from_s: Annotated[
        float | None, time_option("--from", "Where to start, in game or film time.")
    ] = None,
    to_s: Annotated[float | None, time_option("--to", "Where to end.")] = None,
    size: Annotated[
        Any, _option("--size", "WxH", "1920x1080; a GIF, 640x360; a --game, its own.", _size)
    ] = None,
    fps: Annotated[
        Fraction | None, _option("--fps", "N", "60; for a GIF, 25; for flight data, 10.", _rate)
    ] = None,
    speed: Annotated[float, _option("--speed", "X", "0.25 is slow motion, 4 is fast.")] = 1.0,
    quality: Annotated[
        Any, _option("--quality", "|".join(VideoQuality), "The default is share.", _quality)
    ] = VideoQuality.SHARE,
    cap_bytes: Annotated[
        int | None, _option("--max-size", "SIZE", "Never exceed this, such as 10MB.", _bytes)
    ] = None,
    view: ViewName = "flat",
    camera: Annotated[
        str | None,
        _option("--camera", "NAME", CAMERA_HELP, _camera),
    ] = None,
    follow: Annotated[int | None, _option("--follow", "ID", "A thing from a22 events.")] = None,
    seat: Annotated[int, _option("--seat", "N", "Whose flight it is, counted from 0.")] = 0,
    highlights_s: Annotated[
        float | None, _option("--highlights", "SECONDS", "Edit a reel of the best moments.")
    ] = None,
    save_film: Annotated[
        Path | None, _option("--save-film", "FILE", "Keep the edit as NAME.film.toml.")
    ] = None,
    subframes: Annotated[int, _option("--blur", "N", "Average N sub-frames in each frame.")] = 1,
    no_audio: Annotated[bool, typer.Option("--no-audio", help="Leave out the sound.")] = False,
    no_hud: Annotated[bool, typer.Option("--no-hud", help="Leave out the instruments.")] = False,
    game: GameName = None,
    python: PythonPath = None,
    force: Force = False,
) -> ExitCode:
    """Turn a recording or a film into a video, a still or flight data. It needs no display.

    The extension of OUT picks the format: .mp4, .webm, .gif, .png (the frame at --from), .acmi
    (for Tacview) or .csv. Ctrl-C leaves a playable file of what was done.

    Example: a22 export flight.a22 --highlights 45 --max-size 10MB
    """
    file, *more = files
    request = ExportRequest(
        file,
        out or file.parent / f"{film_name(file)}.mp4",
        from_s=from_s,
        to_s=to_s,
        size=size,
        fps=fps,
        speed=speed,
        quality=quality,
        cap_bytes=cap_bytes,
        view=ViewKind(view),
        camera=camera,
        follow=follow,
        seat=seat,
        highlights_s=highlights_s,
        subframes=subframes,
        audio=not no_audio,
        hud=not no_hud,
        game=game_for("export", file, game, python),
        overwrite=force,
        more_recordings=tuple(more),
        save_film=save_film,
    )
    request.check()
    for path in filter(None, (request.out, save_film)):
        check_output(path, force, *files)
    return export_with_progress(request)
