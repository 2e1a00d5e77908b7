"""Recording a game as it is played, into memory and into a file."""
