"""The art of things: layered shapes in data files, posed, shaded and drawn as sprites."""
