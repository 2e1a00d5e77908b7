"""Reports on a flight that need no picture: statistics, highlights and flight data."""
