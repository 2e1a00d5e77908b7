import math
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import commands, trig
from sim.rng import seeded

quick = settings(derandomize=True, max_examples=300, deadline=None)
coordinates = st.floats(-1e6, 1e6).filter(lambda value: abs(value) > 1e-9)


@quick
@given(st.floats(-1000.0, 1000.0))
def test_sine_and_cosine_match_the_librarys(angle):
    assert trig.sin(angle) == pytest.approx(math.sin(angle), abs=1e-11)
    assert trig.cos(angle) == pytest.approx(math.cos(angle), abs=1e-11)


@quick
@given(coordinates, coordinates)
def test_arctangent_matches_the_librarys(y, x):
    assert trig.atan2(y, x) == pytest.approx(math.atan2(y, x), abs=1e-8)


def test_arctangent_is_exact_on_the_axes():
    axes = [(0.0, 0.0), (0.0, 2.0), (2.0, 0.0), (0.0, -2.0), (-2.0, 0.0)]
    assert [trig.atan2(*it) for it in axes] == [0.0, 0.0, math.pi / 2, math.pi, -math.pi / 2]


@quick
@given(st.floats(-1000.0, 1000.0))
def test_wrapping_keeps_the_direction(angle):
    wrapped = trig.wrap(angle)
    assert abs(wrapped) <= math.pi + 1e-12
    assert math.remainder(wrapped - angle, math.tau) == pytest.approx(0.0, abs=1e-9)


def draws(seed, stream, count=2000):
    rng = seeded(seed, stream)
    return [rng.fraction() for _ in range(count)]


def test_rng_are_even_and_each_draw_is_independent_of_the_last():
    numbers = draws(7, 0, 20_000)
    tenths = [sum(int(it * 10) == tenth for it in numbers) for tenth in range(10)]
    assert all(1850 < count < 2150 for count in tenths)
    assert abs(statistics.correlation(numbers[1:], numbers[:-1])) < 0.02


@pytest.mark.parametrize("other", [(1, 1), (2, 0), (1 + 2**32, 0), (1 + 2**63, 0)])
def test_another_seed_or_stream_is_unrelated(other):
    assert draws(1, 0) == draws(1, 0)
    assert abs(statistics.correlation(draws(1, 0), draws(*other))) < 0.07


@pytest.mark.parametrize("step", range(-15, 16))
def test_each_stick_position_survives_being_a_command(step):
    command = commands.stick(step / 15) | commands.fit(7, 15) | sum(commands.BUTTONS.values())
    assert commands.stick_of(command) == step / 15
    assert (commands.pylon_of(command), commands.store_of(command)) == (7, 15)
