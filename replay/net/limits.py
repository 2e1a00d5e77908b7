"""Every bound on a peer. Times are those that the game's loop reports, never the wall clock's."""

# A command given in one state shows in the third after it, whatever the round trip.
INPUT_DELAY_TICKS = 2

# The host waits this long for a seat's command: a long round trip and a half-second stall.
LATE_S = 0.8
# A guest guesses no further than this past what is confirmed: LATE_S, and a stall of its own.
PREDICTION_S = 1.5
# A guest whose commands or digests trail the host by more than this is dropped.
BEHIND_S = 5.0

# A longer turn of the loop is this machine's own hiccup, and is not held against any peer.
LONGEST_TURN_S = 0.25
HEARTBEAT_S = 1.0
ANSWER_S = 10.0  # For a call to connect, a caller to say hello, and a host to confirm a tick.
LOADING_S = 20.0  # A peer may be silent this long while it opens a window or reads the setup.
LINGER_S = 2.0  # For last words to arrive.

# A peer sends about one message a tick, and a stall delivers a backlog at once.
MESSAGES_PER_TICK = 8
MESSAGE_BURST_S = 4.0
CALLER_MESSAGES = 16  # In all, before it is let in.
GUEST_MESSAGE_BYTES = 512
HOST_MESSAGE_BYTES = 64 << 10  # Apart from the setup.
REASON_BYTES = 1024
UNSENT_BYTES = 1 << 20  # Beyond the largest message sent.

CALLERS = 16  # Connections that have yet to be admitted. The oldest makes room.
WRONG_CODES = 10  # From one address, which then earns another try every few seconds.
WRONG_CODES_PER_S = 0.2
ADDRESSES_REMEMBERED = 1024

NAME_CHARS = 16
CODE_CHARS = 32
OPTIONS = 4
