"""Smoke, fire, spray and weather, each worked out from an age and a hash, with no running state.

Sources (`impacts`, `trails`, `emitters`) say which recipes went off where and when. `particles`
works out where every particle of those has got to, and `painter` puts them in the picture.
"""
