"""Smoke, fire, trails and lightning, each computed from an age and a hash, with no state."""
