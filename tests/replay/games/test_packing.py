import math
import struct

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import Recorder, ReplayError, pack, unpack
from tests.support.games import Tally

QUICK = settings(max_examples=60, derandomize=True, deadline=None)
ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text("aé\0", max_size=5)
VALUES = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text("ab", max_size=3) | st.integers(), inner, max_size=3)
    ),
    max_leaves=8,
)


@QUICK
@given(VALUES)
def test_a_value_comes_back_exactly(value):
    assert repr(unpack(pack(value))) == repr(value)


@QUICK
@given(st.binary(max_size=24) | st.lists(st.integers(0, 11), max_size=24).map(bytes))
def test_any_other_command_unpacks_or_is_refused_in_words(data):
    try:
        unpack(int.from_bytes(data, "little", signed=True))
    except ReplayError as error:
        assert "was not made by replay.pack" in str(error)


@pytest.mark.parametrize(
    "array",
    [
        np.array([[0.1, -0.0], [math.inf, 3]], np.float32).T,
        np.array([True, False]),
        np.arange(3, dtype=">i2"),
        np.zeros((0, 2)),
        np.array(2.5),
        np.float64(0.1),
        np.uint8(7),
    ],
    ids=repr,
)
def test_an_array_keeps_its_type_shape_and_bits(array):
    back = unpack(pack(array))
    assert (type(back), back.dtype, back.shape) == (type(array), array.dtype, array.shape)
    assert back.tobytes() == array.tobytes()


@pytest.fixture
def left_and_a(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    held = pygame.KSCAN_LEFT, pygame.KSCAN_A
    return pygame.key.ScancodeWrapper(code in held for code in range(512))


def test_the_keyboard_reads_the_same_after_packing(left_and_a):
    keys, mouse = unpack(pack((left_and_a, pygame.Vector2(3, 4))))
    assert keys[pygame.K_LEFT] - keys[pygame.K_RIGHT] == 1
    assert (keys, mouse) == ({pygame.K_LEFT, pygame.K_a}, (3.0, 4.0))
    assert pack(keys) == pack(left_and_a)
    assert not unpack(0)[pygame.K_LEFT]


def test_a_command_that_needs_packing_says_so(left_and_a):
    with Recorder(Tally(), None) as recorder:
        for commands in ([left_and_a], left_and_a, [0.5], [np.zeros(2)]):
            with pytest.raises(TypeError, match=r"replay\.pack"):
                recorder.step(commands)
        assert recorder.tick == 0


def test_what_cannot_be_packed_is_named():
    with pytest.raises(ReplayError, match="at most 1,024 bytes"):
        pack(np.zeros(200))
    for value in (object(), np.array(["text"]), np.dtype(int)):
        with pytest.raises(TypeError, match="cannot pack"):
            pack(value)


def test_the_bytes_stay_as_they_are_since_recordings_hold_them():
    array = b"\x09\1\0\1\0\0\0" + b"\5\3\0|u1" + b"\7"
    data = b"\7\4\0" + b"\3\4\0\xfe\xff\xff\xff" + struct.pack("<Bd", 4, 0.5) + b"\2\1" + array
    assert pack((-2, 0.5, True, np.array([7], np.uint8))) == int.from_bytes(data, "little")
