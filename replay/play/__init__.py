"""Playing a recording back, and seeking in it."""
