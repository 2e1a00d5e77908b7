import signal
import sys

import pytest


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _close_the_display():
    """Loading a game leaves a hidden window, whose events would reach the next test's screens."""
    yield
    if pygame := sys.modules.get("pygame"):
        pygame.display.quit()
