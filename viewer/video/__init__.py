"""Writes any source to a video file. It knows no game."""
