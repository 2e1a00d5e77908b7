"""The flags and JSON keys that scripts rely on. Since the first release they may only grow."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from a22.main import COMMANDS
from tests.support.command import a22
from tests.support.flights import record

MANUAL = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")

FLAGS = {
    "play": "--seed --jet --difficulty -o --output --terrain --max-height --encoding --force "
    "--ghost",
    "host": "--bind --port --seats --code --name --seed --autopilot --seconds -o --output --force "
    "--difficulty",
    "join": "--code --name --autopilot -o --output --force",
    "demo": "-o --output",
    "record": "-o --output --seed --seconds --inputs --jet --realtime --terrain --max-height "
    "--encoding --force --difficulty",
    "capture": "-o --output --python --force",
    "watch": "--at --ghost --view --camera --game --python",
    "export": "-o --output --from --to --size --fps --speed --quality --max-size --camera --follow "
    "--view --seat --highlights "
    "--save-film --blur --no-audio --no-hud --game --python --force",
    "list": "--json",
    "scores": "--json",
    "info": "--json",
    "events": "--kind --json",
    "inputs": "",
    "verify": "--game --python --pdb --at --trace --from --to --force --json",
    "diff": "--game --python --json",
    "recover": "-o --output --game --python --force --json",
    "missions": "--json",
    "check": "--json",
    "edit": "",
    "terrain": "--row --max-height --channel --encoding",
}
FACTS = (
    "file game mission date ticks tick_rate seed seats format ruleset complete problem outcome "
    "digest id parent summary score medal"
)
KEYS = {
    "info a.a22": FACTS,
    "info none.a22": "file error",
    "list .": FACTS,
    "scores .": "file mission difficulty score medal ticks verified marks rank best outcome seed "
    "ruleset",
    "verify a.a22": "file status ticks digest message diverged_tick subsystems",
    "verify none.a22": "file status ticks digest message diverged_tick subsystems",
    "diff a.a22 a.a22": "tick kind cause state_tick fields",
    "diff a.a22 b.a22": "tick kind cause state_tick fields",
    "events a.a22": "tick kind thing model side x y other weapon value label text",
    "recover a.a22 -o saved --force": "file ticks status",
    "missions": "name title campaign",
    "check battle": "file ok faults title seats things objectives rules",
    "check none.toml": "file ok faults",
}
WINDOWLESS = [
    *KEYS,
    "inputs a.a22",
    "record free-flight --seconds 0.1 -o flown --force",
    "terrain --help",
    "host --help",
    "join --help",
    "--version",
    "--help",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contract")
    record(folder / "a.a22", "dogfight", seconds=0.2)
    record(folder / "b.a22", "dogfight", seconds=0.1)
    return folder


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_its_flags_and_a_line_in_the_manual(command):
    listed = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", a22(command, "--help").out, re.MULTILINE)
    assert set(FLAGS[command].split()) <= {flag for pair in listed for flag in pair}
    assert f"| `a22 {command}" in MANUAL


@pytest.mark.parametrize("line", KEYS)
def test_json_has_its_keys_and_the_manual_names_them(line, folder, monkeypatch):
    monkeypatch.chdir(folder)
    keys = KEYS[line].split()
    assert {tuple(each) for each in a22(*line.split(), "--json").objects} == {tuple(keys)}
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []


def test_commands_that_draw_nothing_load_no_pygame_or_pyav(folder):
    probe = (
        "import sys; from a22.main import run\n"
        "codes = {int(run(line.split())) for line in sys.argv[1:]}\n"
        "print(sorted(codes), sorted({'av', 'pygame', 'sim'} & set(sys.modules)))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", probe, *WINDOWLESS], cwd=folder, capture_output=True, text=True
    )
    assert ran.stdout.splitlines()[-1] == "[0, 1, 2] ['sim']"
