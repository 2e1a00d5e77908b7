"""Paints particles, trails, lightning, rain, snow and fog."""
