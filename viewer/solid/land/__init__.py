"""The land: its tables as textures, the patches of its mesh, and their painter."""
