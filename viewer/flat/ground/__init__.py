"""The land and the sea that things stand on, seen in section."""
