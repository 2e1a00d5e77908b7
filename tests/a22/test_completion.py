import os
import subprocess
import sys
from pathlib import Path

import pytest

from a22.main import run

# What bash does at the Tab key, with the function that the installed script gave it.
PRESS_TAB = """
source ~/.bashrc
COMP_WORDS=(a22 play f) COMP_CWORD=2
$(complete -p a22 | cut -d' ' -f5) a22
echo "${COMPREPLY[@]}"
"""


def test_once_installed_bash_completes_a_missions_name(tmp_path):
    (tmp_path / "fjord.toml").touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ran = subprocess.run(
        ["bash", "-c", f"a22 --install-completion > /dev/null{PRESS_TAB}"],
        cwd=tmp_path,
        env={**os.environ, "HOME": str(tmp_path), "PATH": path},
        capture_output=True,
        text=True,
    )
    assert (ran.stdout, ran.stderr) == ("first-strike free-flight fjord.toml\n", "")


@pytest.fixture
def offered(monkeypatch, capsys):
    def complete(shell, line):
        monkeypatch.setenv("_A22_COMPLETE", f"complete_{shell}")
        if shell == "bash":
            monkeypatch.setenv("COMP_WORDS", line.replace(" ", "\n"))
            monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
        else:
            monkeypatch.setenv("_TYPER_COMPLETE_ARGS", line)
        with pytest.raises(SystemExit):
            run([])
        return capsys.readouterr().out

    return complete


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a22 re", "record recover"),
        ("a22 info", "info"),
        ("a22 verify a.a22 --t", "--trace --to"),
        ("a22 record --seed 3 dog", "dogfight"),
        ("a22 check car", "carrier-lesson"),
        ("a22 host two", "two-fronts"),
        ("a22 edit wol", "wolf-pack"),
        ("a22 events a.a22 --kind la", "launch landing"),
        ("a22 check mine", ""),  # With nothing on offer, the shell offers files.
        ("a22 info ", ""),
    ],
)
def test_bash_is_offered_commands_flags_and_values(offered, line, words):
    assert offered("bash", line).split() == words.split()


def test_zsh_is_offered_the_same(offered):
    assert '"battle"' in offered("zsh", "a22 record ")
    assert offered("zsh", "a22 info ") == "_files\n"
