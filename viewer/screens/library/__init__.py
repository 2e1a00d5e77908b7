"""The library: every recording in the folder, to sort, search, watch, rename or delete."""
