"""Contact sheets of everything that is drawn, to be judged by eye.

Each module here that has `sheets()`, which yields (file stem, picture), is one part of the gallery.
"""
