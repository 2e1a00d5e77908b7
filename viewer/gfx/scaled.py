"""Blits a scaled texture at a position between pixels."""

from math import ceil, floor

from pygame import Surface
from pygame.transform import smoothscale

from viewer.gfx import compiled
from viewer.gfx.pixels import blit_over

# The clear border that a texture needs, in texels. Its innermost ring may hold an outline.
MARGIN = 12


def blit_scaled(
    surface: Surface, texture: Surface, x: float, y: float, wide: float, tall: float
) -> None:
    """Puts the texture's corner at (x, y), with `wide` by `tall` pixels to a texel."""
    clip = surface.get_clip()
    if brushes := compiled.brushes:
        brushes.scaled(surface.get_view(), clip, texture.get_view(), x, y, wide, tall)
        return
    # smoothscale takes whole texels to whole pixels, so a slow pan would jitter. But the crop may
    # end anywhere in the border, so each side is put where a texel and a pixel nearly coincide.
    left, right, x0, x1 = _span(x, wide, texture.width, clip.left, clip.right)
    top, bottom, y0, y1 = _span(y, tall, texture.height, clip.top, clip.bottom)
    crop = texture.get_rect().clip(left, top, right - left, bottom - top)
    if crop:  # Scaling nothing would give whatever the memory held.
        blit_over(surface, smoothscale(texture.subsurface(crop), (x1 - x0, y1 - y0)), x0, y0)


def blit_enlarged(surface: Surface, texture: Surface, left: int, top: int, times: int) -> None:
    """Puts the first texel on the pixel at (left, top), and the others `times` pixels apart."""
    if compiled.brushes:
        blit_scaled(surface, texture, left + (1 - times) / 2, top + (1 - times) / 2, times, times)
    else:
        size = (texture.width - 1) * times, (texture.height - 1) * times
        blit_over(surface, smoothscale(texture, size), left, top)


def _span(origin: float, scale: float, texels: int, low: int, high: int) -> tuple[int, ...]:
    """Along one axis: the first and the end texel, then the first and the end pixel."""
    if scale > 1:  # When enlarging, smoothscale maps the centres of texels, and not their edges.
        origin += scale / 2
        first = max(MARGIN - 1, floor((low - origin) / scale))
        last = min(texels - MARGIN, ceil((high - origin) / scale))
        if last <= first:
            return 0, 0, 0, 0
        first, start = _nearest_whole(range(first, first - 6, -1), scale, origin, 0.1)
        last, end = _nearest_whole(range(last, last + 6), scale, origin, 0.1)
        return first, last + 1, start, end
    start = max(floor(origin + (MARGIN - 1) * scale), low)
    end = min(ceil(origin + (texels - MARGIN + 1) * scale), high)
    if end <= start:
        return 0, 0, 0, 0
    room = max(1, int((MARGIN - 2) * scale))
    start, first = _nearest_whole(range(start, start - room, -1), 1 / scale, -origin / scale, 0.12)
    end, last = _nearest_whole(range(end, end + room), 1 / scale, -origin / scale, 0.12)
    return first, last, start, end


def _nearest_whole(choices: range, slope: float, offset: float, enough: float) -> tuple[int, int]:
    """The choice that a line maps closest to a whole number, and that number."""
    best, least = (0, 0), 1.0
    for choice in choices:
        whole = round(mapped := offset + choice * slope)
        if (error := abs(mapped - whole)) < least:
            best, least = (choice, whole), error
            if error < enough:
                break
    return best
