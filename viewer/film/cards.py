"""The words on the card of a flight's results."""

from flight.reports.statistics import debrief
from flight.session.history import History
from flight.session.score import score_of
from replay import clock
from sim.events import Kind
from sim.setup.reader import Setup
from sim.units import TICK_RATE
from viewer.film.titles import TitleCard
from viewer.gfx import theme


def results_card(setup: Setup, history: History, seat: int, end_tick: int) -> TitleCard:
    tally = debrief(history, setup.catalogue, seat, end_tick)
    figures = [(clock(end_tick - end_tick % TICK_RATE, TICK_RATE), "Time")]
    figures.append((str(tally.kills), "Kill" if tally.kills == 1 else "Kills"))
    if tally.accuracy is not None:
        figures.append((f"{tally.accuracy:.0%}", "Accuracy"))
    if tally.grades:
        figures.append((tally.grades[-1], "Landing"))
    elif tally.losses:
        figures.append((str(tally.losses), "Jet lost" if tally.losses == 1 else "Jets lost"))
    kicker = setup.title
    if len(setup.seats) > 1:
        kicker += f" · {setup.seats[seat].name or f'Seat {seat}'}"
    outcomes = history.unpack(history.events(0, end_tick, Kind.OUTCOME))
    if not outcomes:
        return TitleCard(kicker, "End of flight", "", figures=tuple(figures))
    if len({it.side for it in setup.seats}) > 1:  # One side's win is the other's defeat.
        return TitleCard(kicker, "Match over", outcomes[0].text, figures=tuple(figures))
    score = score_of(history, setup, seat)
    colour = theme.GOOD if score.outcome == "won" or score.waves else theme.BAD
    return TitleCard(kicker, score.headline, "", colour, tuple(figures))
