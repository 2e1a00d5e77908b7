"""The cameras of the 3D view. Each is a pure function of the recording and the time."""
