"""Flying together: hosting, joining, the lobby, and the flight itself."""
