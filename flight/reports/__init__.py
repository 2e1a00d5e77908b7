"""What can be told of a flight with no picture: its highlights, and its data as tables."""
