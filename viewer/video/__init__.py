"""Writes any footage to a file. It knows no game."""
