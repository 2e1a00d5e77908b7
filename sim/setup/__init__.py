"""Reads and checks a setup: everything that a flight starts from."""
