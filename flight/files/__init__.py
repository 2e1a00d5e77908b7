"""The player's files: where they live, and how each is read and written."""
