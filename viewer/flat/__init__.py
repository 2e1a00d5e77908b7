"""Pictures of a flight. A frame is a pure function of a moment, a camera and a size."""
