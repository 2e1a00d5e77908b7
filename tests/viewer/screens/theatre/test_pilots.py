"""A network flight, which names its pilots wherever a seat is shown."""

from io import StringIO

import pytest

from flight.missions.mission import load_mission
from flight.reports.acmi import AcmiWriter
from flight.reports.highlights import find_highlights
from flight.reports.statistics import debrief
from flight.session.headless import fly_headless
from flight.session.live import Flight
from flight.session.lobby_choices import offer_of, with_players
from replay.net import Player
from viewer.film.cards import results_card
from viewer.hud.overlays.labels import name_of
from viewer.screens.event_log import EventLog

NAMES = {"Ada", "Bo"}


@pytest.fixture
def duel(folder):
    mission, path = load_mission("dogfight"), folder / "duel.a22"
    choices = offer_of(mission, 2).defaults
    players = [Player(name, it, True) for name, it in zip(("Ada", "Bo"), choices, strict=True)]
    with Flight(with_players(mission, players), 1, path, seats=2) as flight:
        fly_headless(flight, 40 * 60)
    return path


def test_pilots_go_by_their_names(duel, watch):
    theatre = watch(duel)
    playback, moment = theatre.playback, theatre.playback.moment(1)
    history, setup, scene = playback.history, playback.setup, moment.scene
    kill = next(it for it in debrief(history, setup.catalogue, 0).duels if it.killed)
    winner, loser = kill.attacker, kill.victim
    assert {winner.title, loser.title} == NAMES
    assert {name_of(scene, scene.jet(seat)) for seat in (0, 1)} == NAMES
    assert "Ada" in [chip.label for chip in theatre.tools()]
    assert results_card(setup, history, 1, playback.ticks).kicker.endswith("Bo")

    highlights = find_highlights(history, setup.catalogue, winner.seat)
    captions = [(it.caption, it.detail) for it in highlights]
    assert (f"{loser.title} down", f"{winner.title} · {kill.weapon}") in captions

    log, acmi = EventLog(history, setup.catalogue), StringIO()
    log.update()
    assert f"{winner.title} shoots down {loser.title}" in str(log.entries)
    AcmiWriter(acmi, setup, playback.recording.header.date).add(moment)
    assert all(f"Pilot={name}" in acmi.getvalue() for name in NAMES)
