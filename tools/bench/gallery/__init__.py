"""Contact sheets of everything that is drawn, to be judged by eye.

Each part of the gallery is a module with `sheets()`, which yields (file stem, picture).
"""
