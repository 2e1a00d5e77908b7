"""What the theatre lays over the picture to explain it. Each is a pure function of the moment."""
