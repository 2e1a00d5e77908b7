"""The screens of the game, each a layer of the window."""
