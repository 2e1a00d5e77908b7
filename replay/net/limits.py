"""Network limits. Times are those that the game's loop reports, not the wall clock's."""

# A command given in one state shows in the third after it, whatever the round trip.
INPUT_DELAY_TICKS = 2

# The host waits this long for a seat's command: a long round trip and a half-second stall.
MAX_LATE_S = 0.8
# A guest predicts at most this far past the confirmed tick: MAX_LATE_S plus a local stall.
MAX_PREDICTION_S = 1.5
# A guest whose commands or digests trail the host by more than this is dropped.
MAX_BEHIND_S = 5.0

# A longer frame is a local stall, so it does not count toward any peer's timeout.
MAX_FRAME_S = 0.25
HEARTBEAT_S = 1.0
ANSWER_TIMEOUT_S = 10.0  # For connecting, for a guest's Hello, and for confirming a tick.
LOADING_TIMEOUT_S = (
    20.0  # A peer may be silent this long while it opens a window or reads the setup.
)
LINGER_S = 2.0  # For the last messages to arrive.

# A peer sends about one message a tick, and a stall delivers a backlog at once.
MAX_MESSAGES_PER_TICK = 8
MESSAGE_BURST_S = 4.0
MAX_HANDSHAKE_MESSAGES = 16  # In total, before a connection is admitted.
MAX_GUEST_MESSAGE_BYTES = 512
MAX_HOST_MESSAGE_BYTES = 64 << 10  # Apart from the setup.
MAX_REASON_BYTES = 1024
MAX_UNSENT_BYTES = 1 << 20  # Beyond the largest message sent.

MAX_PENDING_CONNECTIONS = 16  # Past this, the oldest one is dropped.
MAX_WRONG_CODES = 10  # From one address, which then earns another try every few seconds.
WRONG_CODES_PER_S = 0.2
MAX_TRACKED_ADDRESSES = 1024

NAME_CHARS = 16
CODE_CHARS = 32
MAX_OPTIONS = 4
