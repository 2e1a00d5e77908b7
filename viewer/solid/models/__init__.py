"""The solid models of things, and their painter. docs/art.md describes the data."""
