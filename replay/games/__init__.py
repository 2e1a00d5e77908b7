"""Helpers that present someone's own game to the toolkit."""
