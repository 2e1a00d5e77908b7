"""What there is to see at a moment, as plain data in metres. It imports no graphics library."""
