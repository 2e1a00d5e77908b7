import subprocess
import sys
import types
from importlib import import_module

import pytest

from a22 import __version__
from a22.main import COMMANDS
from tests.support.command import a22
from tests.support.games import fly


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(command):
    result = a22(command, "--help")
    assert result.code == 0
    assert f"a22 {command}" in result.out.partition("Example")[2]


def test_the_main_help_lists_every_command():
    out = a22("--help").out
    assert "Example: a22 " in out
    assert all(f"\n  {command} " in out for command in COMMANDS)


def test_the_version_names_the_engine():
    engine = import_module("sim").ENGINE
    assert a22("--version") == (0, f"a22 {__version__} ({engine} engine)\n", "")


def test_no_command_opens_the_menu(monkeypatch):
    monkeypatch.setitem(
        sys.modules, "a22.commands.menu", types.SimpleNamespace(menu=lambda: print("menu"))
    )
    assert a22() == (0, "menu\n", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verfy"], "Did you mean 'verify'"),
        (["info"], "Missing argument"),
        (["info", "a.a22", "--jsno"], "--json"),
        (["info", "nothing.a22"], "nothing.a22: no such file"),
        (["list", "nowhere"], "nowhere: cannot list"),
        (["verify", "a.a22", "--from", "soon"], "'soon' is not a time"),
        (["verify", "a.a22", "--game", "nomodule:Game"], "cannot load the game"),
        (["verify", "a.a22", "--game", "no/json.py:JSONDecoder"], "no such file"),
        (["verify", "a.a22", "--game", "C:\\catch.py"], "file.py:Class"),
        (["verify", "a.a22", "--game", "json"], "module:Class"),
        (["verify", "a.a22", "--game", "json:JSONDecoder"], "not a game: it lacks name"),
    ],
)
def test_a_mistake_gets_one_line_and_exit_2(arguments, message):
    code, out, err = a22(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("arguments", [["info", "a.a22"], ["info", "--", "a.a22"]])
def test_an_interrupt_exits_130(monkeypatch, arguments):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("a22.commands.info.open_recording", interrupt)
    assert a22(*arguments).code == 130


@pytest.mark.parametrize("command", ["info", "list"])
def test_describing_files_loads_nothing_heavy(tmp_path, command):
    path = fly(tmp_path / "a.a22", [(0,)]).path
    target = path if command == "info" else tmp_path
    line = [sys.executable, "-X", "importtime", "-m", "a22", command, target]
    imports = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    loaded = {row.rpartition("|")[2].strip() for row in imports.splitlines()}
    assert "zstandard" in loaded
    assert not loaded & {"numpy", "pygame", "av", "sim", "rich", "pydantic"}
