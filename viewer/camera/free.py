"""Pans and zooms a camera that the user moves."""

from flight.files.cut import MAX_ZOOM
from viewer.camera.view import Camera, View

_MAX_OFF_MAP_M = 3000.0
_MIN_HEIGHT_M, _MAX_HEIGHT_M = -400.0, 6000.0
_MAPS_ACROSS = 1.5


def panned(view: View, right_px: float, down_px: float, map_m: float) -> Camera:
    """Returns the camera after the picture is dragged this far. It stays near the map."""
    camera = view.camera
    x, y = camera.x - right_px / view.scale, camera.y + down_px / view.scale
    return _clamped(Camera(x, y, camera.zoom), camera, map_m)


def zoomed(view: View, factor: float, pivot_px: tuple[float, float], map_m: float) -> Camera:
    """Zooms so that the world point under the pivot stays under it."""
    camera = view.camera
    widest = min(camera.zoom, view.width / view.unit / (map_m * _MAPS_ACROSS))
    zoom = min(max(camera.zoom * factor, widest), MAX_ZOOM)
    x, y = view.to_world(*pivot_px)
    shrink = camera.zoom / zoom
    moved = Camera(x + (camera.x - x) * shrink, y + (camera.y - y) * shrink, zoom)
    return _clamped(moved, camera, map_m)


def _clamped(camera: Camera, before: Camera, map_m: float) -> Camera:
    """Keeps the camera near the map. One that starts further out can only move closer."""
    left, right = min(-_MAX_OFF_MAP_M, before.x), max(map_m + _MAX_OFF_MAP_M, before.x)
    low, high = min(_MIN_HEIGHT_M, before.y), max(_MAX_HEIGHT_M, before.y)
    return Camera(min(max(camera.x, left), right), min(max(camera.y, low), high), camera.zoom)
