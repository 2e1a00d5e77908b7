"""A private X server with real keys and a real mouse, for tests that run `a22` in a window."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

PATIENCE_S = 60


def wait_for(condition, what):
    """Returns the first true result. Waiting on a fact, not a delay, suits any machine's pace."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Desktop:
    """It has no window manager, so keys go to the window under the pointer."""

    def __init__(self, display, folder):
        self.recordings = folder / "recordings"
        self.recordings.mkdir(exist_ok=True)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("SDL_")},
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "A22_RECORDINGS": str(self.recordings),
            "A22_SETTINGS": str(folder / "settings.toml"),
            "XDG_CACHE_HOME": str(folder / "cache"),
        }
        self.processes = []
        self.window = None
        self._folder = folder

    def launch(self, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "a22", *map(str, arguments)],
            cwd=self._folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.processes.append(process)
        return process

    def start(self, *arguments):
        """Runs `a22`, and returns its process once its window shows, with the pointer in it."""
        process = self.launch(*arguments)

        def shown():
            assert process.poll() is None, process.stderr.read()
            return self.xdotool("search", "--onlyvisible", "--pid", process.pid, check=False)

        self.window = wait_for(shown, "the window").split()[-1]
        self.move(4, 4)
        return process

    def finish(self, process):
        """Waits for a process to end, and returns its exit code, stdout and stderr."""
        out, errors = process.communicate(timeout=PATIENCE_S)
        return process.returncode, out, errors

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE_S
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def wait_for_title(self, words):
        wait_for(lambda: words in self.title(), f"{words!r} in the window's title")

    def press(self, *keys):
        """Keys by their X names: "Return", "space", "ctrl+z"."""
        self.xdotool("key", "--delay", 40, *keys)

    def use_layout(self, *arguments):
        """As `setxkbmap` takes it. `press` then finds each key by what it types there."""
        subprocess.run(["setxkbmap", *arguments], env=self.environment, check=True)

    def hold(self, key, seconds):
        self.xdotool("keydown", key, "sleep", seconds, "keyup", key)

    def move(self, x, y):
        """To a pixel of the window."""
        self.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def click(self, x, y, button=1):
        """Buttons 4 and 5 turn the wheel."""
        self.move(x, y)
        self.xdotool("click", button)

    def drag(self, start, end, steps=6):
        self.move(*start)
        self.xdotool("mousedown", 1)
        for step in range(1, steps + 1):
            self.move(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
        self.xdotool("mouseup", 1)


@contextmanager
def desktop(folder, size=(1280, 720)):
    """A window of `a22` fills the usual size exactly. Without the tools it skips, except in CI."""
    missing = " and ".join(tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool))
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {missing}")
    screen = f"{size[0]}x{size[1]}x24"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        processes = []
        try:
            number = server.stdout.readline().decode().strip()
            assert number, "Xvfb did not start"
            started = Desktop(f":{number}", folder)
            processes = started.processes
            yield started
        finally:
            for process in processes:
                with process:
                    process.kill()
            server.terminate()
