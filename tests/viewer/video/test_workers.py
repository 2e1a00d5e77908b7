import os
import signal
import sys
import time
from contextlib import closing
from functools import partial
from itertools import islice
from multiprocessing import active_children

import numpy as np
import pytest

from replay import ReplayError
from tests.support.films import SMALL, SignedCard, card_film
from viewer.video.colours import Layout
from viewer.video.plan import VideoPlan
from viewer.video.workers import render_frames

ENDLESS = range(10**6)


def signed_frames(**card):
    plan = VideoPlan("Signed", 60, 0, 10**7, partial(SignedCard, os.getpid(), **card))
    return closing(render_frames(plan, SMALL, ENDLESS, Layout.YUV, workers=2))


def signal_like_a_terminal(children):
    for child in children:
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            os.kill(child.pid, stop)


def test_a_thread_draws_until_the_processes_are_ready_and_all_draw_alike():
    alone = render_frames(card_film(0, 10**7), SMALL, ENDLESS, Layout.YUV)
    makers, others = [], set(active_children())
    with signed_frames() as frames, closing(alone):
        for (planes, sound), (expected, _) in zip(frames, alone, strict=True):
            if not makers and sys.platform != "win32":
                signal_like_a_terminal(set(active_children()) - others)
            assert np.array_equal(planes, expected)
            makers.append(sound)
            if sum(it != os.getpid() for it in makers) == 20:
                break
        (child, *_) = set(active_children()) - others
        child.kill()
        with pytest.raises(ReplayError, match="stopped unexpectedly"):
            [*islice(frames, 20)]
    assert len(set(makers[-20:])) == 2
    assert makers[0] == os.getpid() not in makers[-20:]
    assert set(active_children()) <= others


def test_a_fault_in_a_process_reaches_the_caller():
    with signed_frames(fail_at=0) as frames, pytest.raises(ZeroDivisionError, match="on purpose"):
        for _ in frames:
            pass


def test_stopping_does_not_wait_for_processes_that_are_still_replaying():
    others = set(active_children())
    with signed_frames(start=partial(time.sleep, 10**6)) as frames:
        assert next(frames)[1] == os.getpid()
        assert len(set(active_children()) - others) == 2
    assert set(active_children()) <= others
