from flight.session.history import History
from sim.events import Event, Kind


def grown(history, ticks, x):
    for _ in range(ticks):
        events = [Event(history.ticks, Kind.SHOT, x, 0.0)] * (history.ticks % 3 * 40)
        history.append(events, [(history.ticks + 1, 1, 0, 0, x, 0, 0, 0, 1)])
    return history


def rows(history):
    return history.ticks, history.events(0, 999).tolist(), history.samples(0, 999).tolist()


def test_a_copy_and_a_truncation_carry_on_as_if_the_rest_had_never_happened():
    original = grown(History(), 150, 1.0)
    before, expected = rows(original), rows(grown(grown(History(), 120, 1.0), 9, 2.0))
    assert rows(grown(original.copy(120), 9, 2.0)) == expected
    assert rows(original) == before
    original.truncate(120)
    assert rows(grown(original, 9, 2.0)) == expected
