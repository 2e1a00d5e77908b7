"""The errors whose messages are meant for the user."""


class ReplayError(Exception):
    """Base of every error whose message is fit to show as one line."""


class UnsupportedError(ReplayError):
    """A recording that is intact, but too new, another game's or past a limit."""


class DamageError(ReplayError):
    """Bytes that are not what a recorder writes. The frames before them still play."""


def reason(error: BaseException) -> str:
    """Why something failed, in words that can follow a colon."""
    if isinstance(error, FileNotFoundError) and error.errno:  # Windows has several wordings.
        return "no such file or directory"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:].removesuffix(".")
    if isinstance(error, ReplayError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")
