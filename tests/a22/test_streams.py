"""Standard output and error that are full, closed or without a reader."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from replay import open_recording
from tests.support.flights import record

needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="closes descriptors after a fork")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("streams")
    record(folder / "a.a22", "dogfight", seconds=0.2)
    return folder


def run(line, folder, *, closed=(), flags=(), **streams):
    done = subprocess.run(
        [sys.executable, *flags, "-m", "a22", *line.split()],
        cwd=folder,
        preexec_fn=(lambda: [os.close(each) for each in closed]) if closed else None,
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
    )
    return done.returncode, done.stdout or "", done.stderr or ""


@needs_full_device
@pytest.mark.parametrize("line", ["events a.a22", "info a.a22", "--help"])
def test_a_full_standard_output_is_one_line_and_exit_2(folder, line):
    with Path("/dev/full").open("w") as full:
        result = run(line, folder, stdout=full)
    assert result == (2, "", "a22: cannot write to standard output: no space left on device\n")


@needs_posix
@pytest.mark.parametrize("closed", [(1,), (0, 1)])
def test_a_closed_standard_output_is_one_line_and_exit_2(folder, closed):
    result = run("info a.a22", folder, closed=closed)
    assert result == (2, "", "a22: cannot write to standard output: it is closed\n")


@needs_posix
def test_with_standard_error_closed_a_complaint_stays_out_of_the_results(folder):
    assert run("info none.a22", folder, closed=(2,)) == (2, "", "")


@needs_full_device
@pytest.mark.parametrize(("line", "code"), [("info none.a22", 2), ("verify a.a22 a.a22", 0)])
def test_a_full_standard_error_leaves_the_exit_code_true(folder, line, code):
    with Path("/dev/full").open("w") as full:
        assert run(line, folder, stderr=full)[0] == code


@needs_posix
def test_with_every_stream_closed_the_recording_is_still_finished(tmp_path):
    code, _, _ = run("record dogfight --seconds 0.2 -o b.a22", tmp_path, closed=(0, 1, 2))
    assert code == 2
    assert open_recording(tmp_path / "b.a22").complete


@pytest.mark.parametrize(
    ("line", "flags"), [("events a.a22", ["-u"]), ("info a.a22", []), ("--help", [])]
)
def test_a_reader_that_leaves_early_gets_no_complaint(folder, line, flags):
    reading, writing = os.pipe()
    os.close(reading)
    result = run(line, folder, flags=flags, stdout=writing)
    os.close(writing)
    assert result == (2, "", "")
