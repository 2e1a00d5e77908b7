"""The bytes of a recording, as docs/format.md specifies them."""
