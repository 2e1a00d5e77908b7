"""Formats ticks and seconds as clock times."""


def clock(ticks: int, tick_rate: int) -> str:
    """`1:30`, `1:30.5` or `2:01:30.02`, to a hundredth of a second."""
    seconds, hundredths = divmod((ticks * 100 + tick_rate // 2) // tick_rate, 100)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return whole + f".{hundredths:02}".rstrip("0").rstrip(".")


def clock_s(seconds: float) -> str:
    return clock(round(seconds * 100), 100)


def clock_and_tick(tick: int, tick_rate: int) -> str:
    return f"{clock(tick, tick_rate)} (tick {tick})"
