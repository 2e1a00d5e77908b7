"""A finished export is never lost or swapped, and a killed one leaves nothing for good."""

import multiprocessing
import os
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support.command import a22
from tests.support.disk import forbid_hard_links, hold_open
from tests.support.films import SMALL, Watcher, card_film, decode
from tests.support.flights import record
from tests.support.xvfb import wait_for
from viewer.film import background
from viewer.film.background import BackgroundExport, ExportFailure
from viewer.film.job import export
from viewer.film.request import ExportRequest
from viewer.video.writer import CancelledError, write_video


@pytest.mark.parametrize("suffix", [".mp4", ".txt.acmi"])
def test_an_export_whose_old_file_is_held_open_is_kept_under_a_name_that_is_shown(
    battle, monkeypatch, suffix
):
    old, new = battle.with_name(f"a{suffix}"), battle.with_name(f"a_2{suffix}")
    old.write_text("playing")
    hold_open(old, monkeypatch)
    size = ["--size", "64x36"] if suffix == ".mp4" else []
    result = a22("export", battle, "-o", old, "--to", 0.05, "--force", *size)
    assert result.code == 0
    assert result.out.startswith(f"{new}: ") and f"saved as {new}" in result.err
    assert old.read_text() == "playing" and new.stat().st_size


@pytest.mark.parametrize("hard_links", [True, False])
def test_two_exports_to_one_name_both_survive(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        forbid_hard_links(monkeypatch)
    path, listener = tmp_path / "a.mp4", Watcher()
    listener.advance = lambda *_: (
        path.exists() or write_video(card_film(0, 3), path, SMALL, Watcher())
    )
    written = write_video(card_film(), path, SMALL, listener)
    assert sorted(tmp_path.iterdir()) == [path, written.path]
    assert len(decode(path).pictures) < len(decode(written.path).pictures) == written.frames


def test_an_export_films_the_flight_that_it_opened(battle, tmp_path):
    other = record(tmp_path / "other.a22", "free-flight", 1)
    request, listener = ExportRequest(battle, tmp_path / "before.png", size=(64, 36)), Watcher()
    before = export(request, listener).path
    listener.cancelled = lambda: other.exists() and not other.replace(battle)
    after = export(replace(request, out=tmp_path / "after.png"), listener).path
    assert not other.exists()
    assert after.read_bytes() == before.read_bytes()


WRITING_FOR_EVER = """
import pathlib, sys
from replay.files import writing
with writing(pathlib.Path(sys.argv[1]), False):
    print(flush=True)
    input()
"""


def test_the_next_export_clears_the_part_of_a_killed_one_but_not_of_a_live_one(tmp_path):
    def parts_after_an_export():
        write_video(card_film(0, 3), tmp_path / "a.mp4", SMALL, Watcher(), overwrite=True)
        return list(tmp_path.glob(".*"))

    (ancient := tmp_path / ".0123456789ab.part").touch()
    os.utime(ancient, (1e9, 1e9))
    command, pipe = [sys.executable, "-P", "-c", WRITING_FOR_EVER, "b.mp4"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=tmp_path) as process:
        process.stdout.readline()
        hidden = parts_after_an_export()
        process.kill()
    assert any(path.suffix == ".part" for path in hidden)
    assert ancient not in hidden
    assert parts_after_an_export() == []


@pytest.mark.parametrize("pipe", ["ends", "raises", "stays open"])
def test_the_death_of_the_exporting_process_is_a_failure_whatever_the_pipe_does(
    battle, monkeypatch, pipe
):
    """On Windows a broken pipe raises when polled, and one never taken up stays open."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    monkeypatch.setattr(context, "Pipe", lambda: (ours, theirs))
    monkeypatch.setattr(background, "_run_child", id)  # It exits without a word.

    def broken(*_):
        raise BrokenPipeError

    if pipe == "raises":
        ours.poll = broken
    elif pipe == "stays open":
        theirs.close = lambda: None
    job = BackgroundExport(ExportRequest(battle, battle.with_suffix(".mp4")))
    wait_for(lambda: job.poll() or job.ending, "the ending")
    assert job.close() == ExportFailure("the export stopped unexpectedly")


@pytest.mark.parametrize(
    ("size", "fps", "warned"),
    [((3840, 2160), 60, False), ((3840, 2160), 120, True), ((7680, 4320), 1, True)],
)
def test_an_mp4_beyond_level_5_gets_a_warning(tmp_path, monkeypatch, size, fps, warned):
    def skip_the_work(*_):
        raise CancelledError

    monkeypatch.setattr("viewer.video.writer.render_frames", skip_the_work)
    listener, spec = Watcher(), replace(SMALL, size=size, fps=Fraction(fps))
    with pytest.raises(CancelledError):
        write_video(card_film(), tmp_path / "a.mp4", spec, listener)
    assert ["level 6" in warning for warning in listener.warnings] == [True] * warned


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows protects a file that is open")
def test_a_real_handle_on_the_old_film_sends_the_new_one_beside_it(tmp_path):
    with (path := tmp_path / "a.mp4").open("wb"):
        written = write_video(card_film(0, 3), path, SMALL, Watcher(), overwrite=True)
    assert written.path.name == "a_2.mp4" and decode(written.path).pictures
