"""The HUD's text: radio calls, warnings, key prompts and banners."""

from collections.abc import Iterator, Sequence
from math import cos, tau

from pygame import FRect

from flight.session.rewind import recent_crash
from flight.session.score import is_endless
from sim.events import Event, Kind
from sim.phases import Phase
from sim.scene import AirplaneView, ThingView
from sim.units import TICK_RATE
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour, Style, Weight
from viewer.hud import gauges, radar
from viewer.hud.context import CAPTION, GLASS, IN_CONTROL, RADIUS, HudContext, draw_key, key_width
from viewer.hud.crew import are_rivals
from viewer.hud.cues import way_up
from viewer.hud.landing import is_inbound

Hint = tuple[str, str]  # A key, or "" for none, and what it does.

_RADIO = Style(23, theme.WHITE, Weight.MEDIUM)
_SPEAKER = CAPTION.sized(17)
_RADIO_MEMORY_S = 60.0
_WARNING = Style(24, theme.NIGHT, Weight.BOLD, capitals=True, tracking=0.12)
_HINT = Style(22, theme.WHITE, Weight.MEDIUM)
_WORD_GAP, _HINT_GAP = 10, 28
_BANNER = theme.TITLE.sized(60)
_BANNER_DETAIL = Style(25, theme.WHITE, Weight.MEDIUM)
_BANNER_S = 3.5
_FIRST_HINTS_TICKS = 9 * TICK_RATE
_FIRST_HINTS = (
    ("up", "Pull"),
    ("faster", "Faster"),
    ("gun", "Gun"),
    ("release", "Release"),
    ("next", "Next store"),
)

_CAUSES = {"ground": "Hit the ground", "water": "Hit the sea"}
_PHASE_CAPTIONS = {
    Phase.ROLLING_BACK: "Rolling back",
    Phase.FOLDING: "Folding wings",
    Phase.DESCENDING: "Going below",
    Phase.TAXIING_IN: "Taxiing in",
    Phase.SERVICING: "Repairing, refuelling and rearming",
    Phase.QUEUED: "Waiting for the deck",
    Phase.ASCENDING: "Going up on deck",
    Phase.UNFOLDING: "Spreading wings",
    Phase.TAXIING_OUT: "Taxiing out",
    Phase.READY: "Ready to launch",
}


def draw_radio(hud: HudContext) -> float:
    """Returns the height that it takes."""
    canvas, current = hud.canvas, _current_call(hud)
    if current is None:
        return 0.0
    call, opacity = current
    room = min(900, hud.area.width - (0 if hud.narrow else 2 * gauges.WIDTH + 24)) - 44
    speaker = canvas.shortened(call.label, _SPEAKER, room / 4)
    indent = canvas.text_width(speaker, _SPEAKER) + 14 if speaker else 0
    lines = _balanced(canvas, call.text, room - indent)[:4] or [""]
    width = indent + max(canvas.text_width(line, _RADIO) for line in lines)
    panel = FRect(0, 0, width + 44, 30 * len(lines) + 28)
    panel.midbottom = hud.area.midbottom
    panel.y -= gauges.HEIGHT + 44 if hud.narrow else 0
    canvas.box(panel, theme.faded(GLASS, opacity), RADIUS)
    x, y = panel.left + 22, panel.top + 28
    canvas.text(speaker, (x, y + 2), _SPEAKER.coloured(theme.faded(theme.ACCENT, opacity)))
    style = _RADIO.coloured(theme.faded(theme.WHITE, opacity))
    for row, line in enumerate(lines):
        canvas.text(line, (x + indent, y + 30 * row), style)
    return panel.height


def _balanced(canvas: Canvas, text: str, width: float) -> Sequence[str]:
    """Wraps into lines of about equal length, so that the last is not a single word."""
    lines = canvas.wrapped(text, _RADIO, width)
    if len(lines) < 2:
        return lines
    even_width = sum(canvas.text_width(line, _RADIO) for line in lines) / len(lines)
    even = canvas.wrapped(text, _RADIO, min(even_width + 3 * _RADIO.size, width))
    return even if len(even) == len(lines) else lines


def _current_call(hud: HudContext) -> tuple[Event, float] | None:
    """Returns the current call and its opacity. Calls queue, and end sooner if another waits."""
    calls, free_s = hud.recent(_RADIO_MEMORY_S, Kind.DIALOG), 0.0
    now_s = hud.moment.time / TICK_RATE
    for call, following in zip(calls, [*calls[1:], None], strict=False):
        start_s = max(call.tick / TICK_RATE, free_s)
        reading_s = min(1.2 + len(call.text) / 22, 8.0)
        free_s = start_s + 1.5 * reading_s
        if following:
            free_s = min(free_s, max(start_s + reading_s, following.tick / TICK_RATE + 0.2))
        if now_s < free_s:
            return call, min(1.0, (now_s - start_s) / 0.12, (free_s - now_s) / 0.2)
    return None


def draw_warning(hud: HudContext, jet: ThingView, airplane: AirplaneView) -> None:
    warnings = (
        ("Pull up", theme.BAD, hud.must_pull_up),
        ("Missile", theme.BAD, airplane.threatened),
        ("Stall", theme.BAD, airplane.stalled),
        ("Low fuel" if airplane.fuel else "No fuel", theme.ACCENT, airplane.fuel < gauges.LOW_FUEL),
        ("Turn back", theme.ACCENT, hud.must_turn_back),
    )
    for words, colour, present in warnings:
        if present:
            pulse = 0.5 + 0.5 * cos(tau * 2 * hud.moment.time / TICK_RATE)
            pill = FRect(0, 0, hud.canvas.text_width(words, _WARNING) + 44, 44)
            pill.midtop = hud.area.centerx, hud.area.top + radar.HEIGHT + 12
            pill.y += 200 if hud.narrow else 0
            hud.canvas.box(pill, theme.PANEL, 10)
            hud.canvas.box(pill, theme.faded(colour, 1 - 0.8 * pulse * hud.flashes), 10, 3)
            style = _WARNING.coloured(colour)
            hud.canvas.text(words, (pill.centerx + 1, pill.centery), style, "centre")
            return


def draw_prompt(hud: HudContext, radio_height: float) -> None:
    hints = list(_hints(hud))
    if not hints:
        return
    canvas = hud.canvas
    panel = FRect(0, 0, hints_width(canvas, hints) + 36, 54)
    panel.midbottom = hud.area.centerx, hud.area.bottom - gauges.HEIGHT - 12
    panel.y -= radio_height + 40 if hud.narrow else max(0.0, radio_height - gauges.HEIGHT)
    canvas.box(panel, GLASS, RADIUS)
    draw_hints(canvas, hints, (panel.left + 18, panel.centery))


def hints_width(canvas: Canvas, hints: Sequence[Hint]) -> float:
    caps = sum(key_width(canvas, key) + _WORD_GAP for key, _ in hints if key)
    gaps = sum(_HINT_GAP if key else _WORD_GAP for key, _ in hints[:-1])
    return caps + gaps + sum(canvas.text_width(words, _HINT) for _, words in hints)


def draw_hints(canvas: Canvas, hints: Sequence[Hint], at: Point, ink: Colour = theme.WHITE) -> None:
    x, y = at
    for key, words in hints:
        x += draw_key(canvas, key, (x, y), ink) + _WORD_GAP if key else 0
        x += canvas.text(words, (x, y), _HINT.coloured(ink)) + (_HINT_GAP if key else _WORD_GAP)


def _hints(hud: HudContext) -> Iterator[Hint]:
    jet, airplane, keys, approach = hud.jet, hud.airplane, hud.keys, hud.seat.approach
    if jet is None or airplane is None:
        if keys and "replay" in keys and len(hud.moment.scene.seats) == 1:
            yield keys["replay"], "Instant replay"  # A network flight cannot pause for one.
            if "rewind" in keys and recent_crash(hud.moment, 0) is not None:
                yield keys["rewind"], "Rewind ten seconds"
    elif keys and airplane.phase is Phase.READY:
        yield "", "Press"
        yield keys["up"], "to launch"
    elif airplane.phase in _PHASE_CAPTIONS:
        yield "", _PHASE_CAPTIONS[airplane.phase]
    elif keys and airplane.phase in IN_CONTROL:
        new_pilot = _is_first_flight(hud, airplane)  # A mission may begin over its own runway.
        if hud.must_pull_up:
            yield "", "Hold"
            yield keys[way_up(jet)], "to climb away"
        elif airplane.threatened and airplane.flares:
            yield keys["flare"], "Drop flares"
        elif approach and is_inbound(jet, approach) and not (airplane.gear_wanted or new_pilot):
            yield keys["gear"], "Lower the gear to land"
        elif hud.must_turn_back:
            yield "", "Hold"
            yield keys["up"], "through half a loop"
        elif new_pilot:
            yield from ((keys[action], words) for action, words in _FIRST_HINTS)
            if "pause" in keys:
                yield keys["pause"], "All keys"


def _is_first_flight(hud: HudContext, airplane: AirplaneView) -> bool:
    """Whether the pilot has only just been given their first jet."""
    early = hud.moment.time < 60 * TICK_RATE and not hud.seat.deaths
    return early and airplane.phase is Phase.FLYING and airplane.phase_ticks < _FIRST_HINTS_TICKS


def draw_banner(hud: HudContext) -> None:
    kinds = Kind.OUTCOME, Kind.TRAP, Kind.LANDING, Kind.BOLTER, Kind.KILL
    events = [
        event
        for event in hud.recent(_BANNER_S, *kinds)
        if event.kind is Kind.OUTCOME or event.thing == hud.seat.jet
    ]
    if not events:
        return
    event = max(events, key=lambda each: (each.kind is Kind.OUTCOME, each.tick))
    title, colour, detail = _banner_words(event)
    if event.kind is Kind.OUTCOME and are_rivals(hud.moment.scene):
        title, colour = "Match over", theme.ACCENT
    elif event.kind is Kind.OUTCOME and is_endless(hud.moment.scene.setup):
        title, colour = "Flight over", theme.ACCENT
    canvas, opacity = hud.canvas, hud.opacity(event, _BANNER_S)
    detail = canvas.shortened(detail, _BANNER_DETAIL, hud.area.width - 160)
    width = max(canvas.text_width(title, _BANNER), canvas.text_width(detail, _BANNER_DETAIL))
    plate = FRect(0, 0, width + 112, 132 if detail else 96)
    plate.midtop = hud.area.centerx, canvas.rect.height * 0.2
    _draw_plate(canvas, plate, opacity)
    style = _BANNER.coloured(theme.faded(colour, opacity))
    canvas.text(title, (plate.centerx, plate.top + 48), style, "centre")
    style = _BANNER_DETAIL.coloured(theme.faded(theme.WHITE, opacity))
    canvas.text(detail, (plate.centerx - 4, plate.top + 100), style, "centre")


def _draw_plate(canvas: Canvas, plate: FRect, opacity: float) -> None:
    """Draws the banner's background, slanted to match the font."""
    lean = plate.height * theme.SLANT / 2
    (left, top), (right, bottom) = plate.topleft, plate.bottomright
    corners = (left + lean, top), (right + lean, top), (right - lean, bottom), (left - lean, bottom)
    canvas.polygon(corners, theme.faded(theme.PANEL, opacity))


def _banner_words(event: Event) -> tuple[str, Colour, str]:
    match event.kind:
        case Kind.OUTCOME if event.label == "won":
            return "Mission complete", theme.ACCENT, event.text
        case Kind.OUTCOME:
            return "Mission failed", theme.BAD, event.text
        case Kind.TRAP:
            return "Trap", theme.GOOD, f"Wire {event.value:.0f} · {event.label.capitalize()}"
        case Kind.LANDING:
            return "Landed", theme.GOOD, event.label.capitalize()
        case Kind.BOLTER:
            return "Bolter", theme.ACCENT, "The hook missed the wires. Go round again."
        case _:
            cause = _CAUSES.get(event.label, event.label.capitalize())
            return "Jet lost", theme.BAD, "Shot down" if event.other else cause
