"""The theatre's optional overlays. Each is a pure function of the moment."""
