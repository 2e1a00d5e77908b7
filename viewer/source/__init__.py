"""What the timeline scrubs and the exporter films. It knows no particular game."""
