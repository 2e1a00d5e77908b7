"""How each sound is made. Its level is set where it is used, in `cues` and `loops`."""

from collections.abc import Callable
from functools import partial

import numpy as np

from viewer.sound.synth import (
    Wave,
    clock,
    contour,
    crackle,
    delayed,
    filtered,
    flutter,
    glide,
    metal,
    noise,
    pulses,
    strike,
    tone,
)

MAX_SOUND_S = 4.0
GUNSHOT_S = 0.3
TURBINE_NOTES = 7

# Every steady note in a loop makes a whole number of cycles in this time.
_LOOP_S = 3.0


def _explosion(seconds: float, thump_hz: float, debris: float, seed: int) -> Wave:
    """Sums a sharp crack, a low thump, a roar, a long rumble and falling debris."""
    s = seconds
    crack = noise(s, 900, 9000, seed) * strike(s, 0.008 * s + 0.01)
    thump = tone(s, glide(s, 3 * thump_hz, thump_hz, 0.04), 0.4) * strike(s, 0.07 * s, 0.002)
    roar = noise(s, 160, 1500, seed) * strike(s, 0.09 * s, 0.003) * flutter(s, 40, 0.35, seed)
    rumble = noise(s, 35, 260, seed) * strike(s, 0.24 * s, 0.03) * flutter(s, 9, 0.4, seed)
    rain = crackle(s, 130, 700, 5000, seed) * strike(s, 0.17 * s, 0.3)
    return np.tanh(0.55 * crack + 0.9 * thump + 0.6 * roar + 0.42 * rumble) + 0.1 * debris * rain


def _splash(seconds: float, depth: float) -> Wave:
    s = seconds
    plunge = tone(s, glide(s, 170, 48, 0.07), 0.3) * strike(s, 0.07 * s, 0.003)
    slap = noise(s, 300, 3000) * strike(s, 0.03 * s)
    spray = noise(s, 1100, 7000) * strike(s, 0.2 * s, 0.1 * s) * flutter(s, 30, 0.3)
    return depth * plunge + 0.4 * slap + 0.4 * spray


def _fireball() -> Wave:
    s = 2.5
    whoomp = noise(s, 45, 420) * strike(s, 0.4, 0.02) * flutter(s, 16, 0.3)
    flames = noise(s, 400, 3000) * strike(s, 0.5, 0.12) * flutter(s, 25, 0.4)
    return whoomp + 0.45 * flames + 0.15 * crackle(s, 90, 900, 6000, 3) * strike(s, 0.8, 0.2)


def _breakup() -> Wave:
    s = 2.0
    tearing = metal(s, 173, 0.4) + 0.7 * delayed(metal(s, 262, 0.3), 0.11)
    return _explosion(s, 62, 2.0, 7) + 0.2 * tearing * flutter(s, 60, 0.5)


def _thunder() -> Wave:
    s = MAX_SOUND_S
    rip = noise(s, 400, 6000) * strike(s, 0.12) * flutter(s, 70, 0.7)
    roll = noise(s, 32, 300) * strike(s, 1.1, 0.06) * flutter(s, 6, 0.6)
    return np.tanh(0.5 * rip + 0.6 * roll)


def _gunshot(body_hz: float, decay_s: float) -> Wave:
    s = GUNSHOT_S
    snap = noise(s, 10 * body_hz, 9000) * strike(s, decay_s / 3)
    punch = tone(s, glide(s, 3 * body_hz, body_hz, 0.008), 0.5, 0.3) * strike(s, decay_s)
    tail = noise(s, body_hz, 14 * body_hz) * strike(s, 2.5 * decay_s, 0.002)
    return np.tanh(0.7 * snap + punch + 0.3 * tail)


def _whoosh(seconds: float, low_hz: float) -> Wave:
    s = seconds
    ignition = noise(s, 90, 900) * strike(s, 0.04)
    hiss = noise(s, 5 * low_hz, 8000) * strike(s, 0.12 * s, 0.015)
    motor = noise(s, low_hz, 7 * low_hz) * strike(s, 0.25 * s, 0.05) * flutter(s, 90, 0.3)
    return 0.8 * ignition + 0.55 * hiss + 0.8 * motor


def _clank(seconds: float, hertz: float) -> Wave:
    knock = noise(seconds, hertz / 2, 12 * hertz) * strike(seconds, 0.015)
    rattle = noise(seconds, 3 * hertz, 20 * hertz) * strike(seconds, seconds / 9)
    return 0.7 * knock + 0.25 * rattle + metal(seconds, hertz, seconds / 9)


def _bomb_falling() -> Wave:
    s = MAX_SOUND_S
    whistle = tone(s, glide(s, 2100, 600, 3.0), 0.15) * flutter(s, 14, 0.2)
    return (whistle + 0.3 * noise(s, 600, 2500)) * contour(s, (0.2, 0), (1.6, 1), (3.4, 1), (s, 0))


def _catapult() -> Wave:
    s = 3.0
    steam = noise(s, 1500, 9000) * contour(s, (0, 0), (0.05, 1), (1.2, 0.6), (2.8, 0))
    stroke = tone(s, contour(s, (0, 45), (1.3, 210)), 0.7, 0.5, 0.4) + noise(s, 80, 700)
    stroke *= contour(s, (0, 0.2), (1.1, 1), (1.4, 0))
    return 1.3 * _clank(s, 82) * strike(s, 0.3) + 0.3 * steam + 0.3 * stroke


def _arrest() -> Wave:
    s = 2.5
    cable = tone(s, glide(s, 880, 110, 0.7), 0.6, 0.5, 0.3, 0.2) * flutter(s, 50, 0.3)
    engine = noise(s, 200, 2200) * flutter(s, 30, 0.4)
    return _clank(s, 118) * strike(s, 0.3) + 0.3 * (cable + engine) * strike(s, 0.6, 0.04)


def _tyres() -> Wave:
    s = 0.6
    squeal = tone(s, glide(s, 1500, 1050, 0.1) * flutter(s, 120, 0.03), 0.5, 0.25)
    return 0.5 * squeal * strike(s, 0.09, 0.01) + noise(s, 50, 350) * strike(s, 0.06)


def _radio() -> Wave:
    s = 0.3
    squelch = noise(s, 700, 3200) * contour(s, (0, 1), (0.06, 0.7), (0.07, 0.12), (s, 0))
    beep = tone(s, 1400) * contour(s, (0.07, 0), (0.075, 1), (0.13, 1), (0.135, 0))
    return 0.5 * squelch + beep


def _chime(step_s: float, ring_s: float, *notes_hz: float) -> Wave:
    s = min(MAX_SOUND_S, step_s * len(notes_hz) + 4 * ring_s)
    wave = np.zeros_like(clock(s))
    for number, hertz in enumerate(notes_hz):
        note = tone(s, hertz, 0.35, 0.15, 0.06) * strike(s, ring_s, 0.006)
        wave += delayed(note, number * step_s)
    return wave


def _turbine(note: int) -> Wave:
    """The compressor's whine at one of the throttle's steps."""
    hertz = round(1150 * 1.13**note)
    whine = tone(_LOOP_S, hertz, 0.3, 0.1) + 0.5 * tone(_LOOP_S, round(hertz * 0.37), 0.4)
    return 1.1 * whine * flutter(_LOOP_S, 11, 0.15, note) + noise(_LOOP_S, hertz / 2, hertz * 2)


def _rush(low_hz: float, high_hz: float, flutter_hz: float, depth: float) -> Wave:
    return noise(_LOOP_S, low_hz, high_hz) * flutter(_LOOP_S, flutter_hz, depth)


def _afterburner() -> Wave:
    return _rush(38, 380, 28, 0.3) + 0.4 * crackle(_LOOP_S, 420, 300, 3500, 1)


def _piston(beat_hz: float, low_hz: float, high_hz: float) -> Wave:
    """A rhythmic machine, such as a rotor, a diesel or a train's wheels."""
    beats = pulses(_LOOP_S, beat_hz, 0.25 / beat_hz)
    body = noise(_LOOP_S, low_hz, high_hz) + tone(_LOOP_S, low_hz, 0.6, 0.3)
    return body * (0.15 + beats)


def _motor(hertz: float) -> Wave:
    hum = tone(_LOOP_S, hertz, 0.7, 0.6, 0.3, 0.3, 0.15) * flutter(_LOOP_S, 8, 0.1)
    return hum + 0.4 * noise(_LOOP_S, 3 * hertz, 14 * hertz)


def _air_wrench() -> Wave:
    bursts: Wave = np.clip(8 * np.sin(2 * np.pi * clock(_LOOP_S) * 4 / _LOOP_S) - 2, 0, 1)
    return noise(_LOOP_S, 900, 5000) * pulses(_LOOP_S, 32, 0.008) * bursts + 0.04 * _motor(100)


def _fire() -> Wave:
    return _rush(60, 600, 9, 0.4) + 0.5 * crackle(_LOOP_S, 45, 900, 6000, 2)


def _rain() -> Wave:
    return noise(_LOOP_S, 1200, 9000) + 0.6 * crackle(_LOOP_S, 700, 1200, 7000, 4)


def _alarm(beat_hz: float, first_hz: float, second_hz: float) -> Wave:
    """Two notes in turn. A note of 0 Hz is a rest."""
    first = np.clip(0.5 + 6 * np.sin(2 * np.pi * beat_hz * clock(_LOOP_S)), 0, 1)
    notes = [tone(_LOOP_S, hertz, 0.0, 0.25) for hertz in (first_hz, second_hz)]
    return filtered(first * notes[0] + (1 - first) * notes[1], 200, 4000)


ONE_SHOTS: dict[str, Callable[[], Wave]] = {
    "light_gun": partial(_gunshot, 190, 0.012),
    "cannon": partial(_gunshot, 105, 0.02),
    "heavy_cannon": partial(_gunshot, 72, 0.028),
    "artillery": partial(_explosion, 1.0, 70, 0.0, 1),
    "rocket": partial(_whoosh, 0.8, 420),
    "missile": partial(_whoosh, 2.0, 210),
    "flare": partial(_whoosh, 0.4, 900),
    "release": partial(_clank, 0.4, 150),
    "bomb_falling": _bomb_falling,
    "ricochet": partial(_clank, GUNSHOT_S / 2, 940),
    "thud": lambda: noise(0.2, 70, 900) * strike(0.2, 0.025),
    "plop": partial(_splash, GUNSHOT_S, 0.2),
    "flak": partial(_explosion, 1.2, 95, 0.0, 2),
    "small_blast": partial(_explosion, 1.5, 72, 0.6, 3),
    "blast": partial(_explosion, 2.5, 54, 1.0, 4),
    "great_blast": partial(_explosion, MAX_SOUND_S, 40, 1.5, 5),
    "earthquake": lambda: filtered(_explosion(MAX_SOUND_S, 34, 3.0, 6), 20, 900),
    "fireball": _fireball,
    "breakup": _breakup,
    "splash": partial(_splash, 1.2, 0.5),
    "plume": partial(_splash, 3.0, 1.3),
    "thunder": _thunder,
    "catapult": _catapult,
    "arrest": _arrest,
    "tyres": _tyres,
    "lock": partial(_clank, 0.8, 96),
    "radio": _radio,
    "pickup": partial(_chime, 0.06, 0.1, 784, 1047, 1568),
    "done": partial(_chime, 0.11, 0.25, 659, 988),
    "failed": partial(_chime, 0.16, 0.25, 392, 277),
    "won": partial(_chime, 0.15, 0.7, 196, 294, 392, 494, 587, 784),
    "lost": partial(_chime, 0.33, 0.65, 294, 233, 196, 147),
}

LOOPS: dict[str, Callable[[], Wave]] = {
    **{f"turbine_{note}": partial(_turbine, note) for note in range(TURBINE_NOTES)},
    "exhaust": partial(_rush, 90, 1300, 14, 0.1),
    "afterburner": _afterburner,
    "buffet": partial(_rush, 60, 500, 20, 0.6),
    "rocket_motor": partial(_rush, 500, 4500, 80, 0.25),
    "propeller": partial(_piston, 68, 68, 900),
    "rotor": partial(_piston, 17, 68, 1100),
    "diesel": partial(_piston, 27, 54, 520),
    "train": partial(_piston, 5, 85, 1700),
    "ship": partial(_piston, 9, 45, 220),
    "elevator": partial(_motor, 74),
    "hydraulics": partial(_motor, 310),
    "air_wrench": _air_wrench,
    "steam": partial(_rush, 2200, 9000, 3, 0.25),
    "fire": _fire,
    "wind": partial(_rush, 180, 800, 1.5, 0.3),
    "surf": partial(_rush, 250, 2600, 0.7, 0.4),
    "rain": _rain,
    "stall_warning": partial(_alarm, 4, 440, 0),
    "missile_warning": partial(_alarm, 6, 1250, 940),
    "fuel_warning": lambda: _chime(0.2, 0.65, 880, 698) * contour(_LOOP_S, (0.5, 1), (1.2, 0)),
}
