"""Verifying, comparing and recovering recordings, and finding what is not deterministic."""
