"""The pictures and fonts that pygame opens for itself, which `open` never sees."""

from __future__ import annotations

from typing import Any

from .files import Files
from .patching import Function, replace
from .session import Session


def install(session: Session, files: Files, pygame: Any) -> None:
    def load(real: Function, /, file: Any, *args: Any, **kwargs: Any) -> Any:
        return real(files.for_asset(file), *args, **kwargs)

    def save(real: Function, /, surface: Any, file: Any, *args: Any, **kwargs: Any) -> Any:
        return real(surface, files.for_writing(file), *args, **kwargs)

    def watched(real_class: Any) -> type:
        class Font(real_class):  # type: ignore[misc]
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*map(files.for_asset, args[:1]), *args[1:], **kwargs)

        return Font

    def patch_freetype(freetype: Any) -> None:
        freetype.Font = watched(freetype.Font)

    for name in ("load", "load_basic", "load_extended", "load_sized_svg", "load_animation"):
        replace(pygame.image, name, load)
    for name in ("save", "save_extended"):
        replace(pygame.image, name, save)
    if type(pygame.font) is type(pygame):  # pygame may have been built without it.
        font = watched(pygame.font.Font)
        pygame.font.Font = pygame.font.FontType = pygame.sysfont.Font = font
        if hasattr(pygame, "Font"):
            pygame.Font = font
    session.imports.after("pygame.freetype", patch_freetype)
