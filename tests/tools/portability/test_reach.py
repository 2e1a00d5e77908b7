import subprocess
import sys

from tests.support.flights import record
from tools.portability import CHECKOUT
from tools.portability.reach import rule_lines

SOURCE = """\
LIMIT = 3
class Jet:
    def move(self, table):
        if self.x > LIMIT:
            why = "too far"
            table.fault("x", why)
        elif self.x < 0:
            raise ValueError
        else:
            self.x += 1  # Counted.
        try:
            self.fly()  # Counted.
        except ValueError:
            pass
    def view(self):
        return self.x
"""


def test_only_declarations_refusals_and_views_are_left_out(tmp_path):
    (tmp_path / "jet.py").write_text(SOURCE)
    assert rule_lines(tmp_path / "jet.py") == {4, 7, 9, 10, 11, 12}


def test_one_short_flight_is_not_enough(tmp_path):
    record(tmp_path / "short.a22", "dogfight", seconds=0.1)
    line = [sys.executable, "-m", "tools.portability.reach", tmp_path, "--missed"]
    ran = subprocess.run(line, cwd=CHECKOUT, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, "")
    assert "sim/things/deck_cycle.py:" in ran.stdout
    assert 10 < float(ran.stdout.partition(" run ")[2].partition("%")[0]) < 60
