"""Exporting from the window: choose a clip, choose its form, and watch it being made."""
