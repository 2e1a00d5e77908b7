"""Turns a recording into a video, a still or flight data."""
