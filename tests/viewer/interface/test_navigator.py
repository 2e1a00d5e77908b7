import subprocess
import sys


def test_opening_the_game_imports_neither_the_editor_nor_the_lobby():
    code = "import sys, viewer.launch, viewer.screens.title; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert "viewer.screens.play" in loaded
    assert not {"viewer.editor", "viewer.screens.network"} & set(loaded)
