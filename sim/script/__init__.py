"""The mission language: triggers and reactions."""
