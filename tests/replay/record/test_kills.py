"""kill -9 at any moment loses at most the last half second."""

import json
import subprocess
import sys

import pytest

from replay import verify
from tests.support.games import Tally

# Each flight has a process of its own. They are forked, which spares fifty starts of Python.
KILLER = """
import json, mmap, os, random, signal, sys, time
from replay import Recorder
from tests.support.games import Tally

flown = memoryview(mmap.mmap(-1, 50 * 8)).cast("q")

def fly(number):
    recorder = Recorder(Tally(), f"{sys.argv[1]}/{number}.a22")
    while recorder.tick < 3600:
        recorder.step([recorder.tick // 9])
        flown[number] = recorder.tick
        time.sleep(1 / 60)
    os._exit(1)

rng, waiting, doomed = random.Random(9), list(range(50)), {}
while waiting or doomed:
    if waiting and len(doomed) < 17:
        number = waiting.pop()
        doomed[number] = os.fork() or fly(number), rng.randrange(35, 80)
    time.sleep(rng.random() / 60)
    for number, (process, last_tick) in list(doomed.items()):
        if flown[number] >= last_tick:
            os.kill(process, signal.SIGKILL)
            assert os.waitpid(process, 0)[1] == signal.SIGKILL
            del doomed[number]
print(json.dumps(flown.tolist()))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_fifty_killed_flights_each_lose_at_most_half_a_second(tmp_path):
    flown = json.loads(
        subprocess.check_output([sys.executable, "-c", KILLER, tmp_path], timeout=90)
    )
    verdicts = [verify(tmp_path / f"{number}.a22", Tally()) for number in range(50)]
    assert {verdict.status for verdict in verdicts} == {"incomplete"}
    lost = [ticks - verdict.ticks for ticks, verdict in zip(flown, verdicts, strict=True)]
    assert max(lost) <= 30, lost
