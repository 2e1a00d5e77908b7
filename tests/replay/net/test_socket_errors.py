import errno
import socket

import pytest

from replay.net.socket_errors import socket_reason


@pytest.mark.parametrize(
    ("error", "word"),
    [
        (OSError(errno.ECONNREFUSED, "Connect call failed"), "refused"),
        (OSError(errno.ETIMEDOUT, "Connect call failed"), "timed out"),
        (OSError(errno.EHOSTUNREACH, "Connect call failed"), "no route"),
        (OSError(errno.EADDRNOTAVAIL, "error while binding"), "no such address"),
        (OSError(errno.ECONNRESET, "Connect call failed"), "connection"),
        (OSError(getattr(errno, "WSAEACCES", errno.EACCES), "error while binding"), "permission"),
        (OSError("Multiple exceptions"), "nothing answers"),
        (socket.gaierror(socket.EAI_NONAME, "getaddrinfo failed"), "not known"),
    ],
)
def test_a_socket_error_is_put_in_words(error, word):
    assert word in socket_reason(error)
