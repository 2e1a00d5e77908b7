"""The ranking of recordings by what they do when they are simulated."""
