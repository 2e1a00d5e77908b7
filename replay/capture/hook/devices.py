"""The keyboard, the mouse, joysticks, controllers, touch and the clipboard."""

from __future__ import annotations

from functools import partial
from itertools import compress
from typing import Any

from .events import Events
from .patching import Function, replace
from .session import Session, question_for

_QUESTIONS = {
    "key": "get_focused get_mods",
    "mouse": "get_pos get_rel get_pressed get_just_pressed get_just_released get_focused"
    " get_visible get_relative_mode",
    "event": "get_grab",
    "joystick": "get_count",
    "scrap": "get get_text has_text contains get_types lost get_init put put_text",
    "system": "get_pref_locales get_total_ram get_cpu_instruction_sets get_pref_path",
}
# A replay with no window may be unable to do these.
_COMMANDS = {
    "mouse": "set_cursor set_system_cursor set_relative_mode set_visible",
    "event": "set_grab",
    "scrap": "init set_mode",
}
_SCANCODES = 512


def install(session: Session, events: Events, pygame: Any) -> None:
    def attempt(question: str, real: Function, /, *args: Any, **kwargs: Any) -> Any:
        return session.attempt(question, lambda: real(*args, **kwargs))

    def move_pointer(real: Function, /, *args: Any) -> None:
        if session.live:
            real(*args)

    def patch_controller(module: Any) -> None:
        session.answer_for(module, "controller", "get_count is_controller name_forindex")
        module.Controller = _device_class(session, "Controller", module.Controller)

    def patch_touch(module: Any) -> None:
        session.answer_for(module, "touch", "get_num_devices get_device get_num_fingers get_finger")

    modules = {name: each for name, each in vars(pygame).items() if type(each) is type(pygame)}
    for module, names in _QUESTIONS.items():
        session.answer_for(modules.get(module), module, names)
    for module, names in _COMMANDS.items():
        for name in names.split():
            replace(modules.get(module), name, partial(attempt, f"{module}.{name}"))
    replace(pygame.mouse, "set_pos", move_pointer)
    for name in ("get_pressed", "get_just_pressed", "get_just_released"):
        replace(pygame.key, name, _KeyReader(session, events, pygame, f"key.{name}").read)
    joystick = _device_class(session, "Joystick", pygame.joystick.Joystick)
    pygame.joystick.Joystick = pygame.joystick.JoystickType = joystick
    if hasattr(pygame, "Joystick"):
        pygame.Joystick = joystick
    session.imports.after("pygame._sdl2.controller", patch_controller)
    session.imports.after("pygame._sdl2.touch", patch_touch)


class _KeyReader:
    """pygame looks a key up through the keyboard's layout, so the log holds key codes as well."""

    def __init__(self, session: Session, events: Events, pygame: Any, question: str) -> None:
        self._session = session
        self._events = events
        self._question = question
        self._named = {code for name, code in vars(pygame).items() if name.startswith("K_")}
        self._real: Any = ()
        self._down: Any = None
        self._shown: tuple[Any, Any] = None, None

        class ScancodeWrapper(pygame.key.ScancodeWrapper):  # type: ignore[misc]
            codes: frozenset[int]

            def __getitem__(self, key: Any) -> Any:
                if isinstance(key, slice):
                    return tuple.__getitem__(self, key)
                return key.__index__() in self.codes

            def __copy__(self, memo: object = None) -> ScancodeWrapper:
                return self

            __deepcopy__ = __copy__

            def __reduce__(self) -> Any:
                """A save that holds the keys must load without us."""
                return pygame.key.ScancodeWrapper, (tuple(tuple.__iter__(self)),)

        self._wrapper = ScancodeWrapper

    def read(self, real: Function) -> Any:
        down = self._session.ask(self._question, lambda: self._keys_down(real()))
        if down != self._shown[0]:
            codes, scancodes = down
            keys = self._wrapper(scancode in scancodes for scancode in range(_SCANCODES))
            keys.codes = frozenset(codes)
            self._shown = down, keys
        return self._shown[1]

    def _keys_down(self, pressed: Any) -> Any:
        if tuple.__ne__(pressed, self._real):
            codes = sorted(code for code in self._named | self._events.seen_keys if pressed[code])
            for code in codes:
                self._events.name_key(code)
            scancodes = compress(range(_SCANCODES), tuple.__iter__(pressed))
            self._real, self._down = pressed, (tuple(codes), tuple(scancodes))
        return self._down


def _device_class(session: Session, name: str, real_class: Any) -> type:
    """A device whose every method is a question, so that a replay needs none plugged in."""
    opened: dict[int, Any] = {}

    def real_device(index: int) -> Any:
        if index not in opened:
            opened[index] = real_class(index)
        return opened[index]

    class Device:
        def __init__(self, id: int) -> None:
            self._index = id
            session.ask(f"{name}({id})", lambda: opened.update({id: real_class(id)}), None)
            self._real = opened.get(id)

        @classmethod
        def from_joystick(cls, joystick: Any) -> Device:
            return cls(joystick._index)

        def __getattr__(self, member: str) -> Any:
            if member.startswith("_"):
                raise AttributeError(member)
            question = f"{name}({self._index}).{member}"
            if member in ("id", "name"):
                return session.ask(question, lambda: getattr(self._device(), member))
            return lambda *args, **kwargs: session.ask(
                question_for(question, args, kwargs),
                lambda: getattr(self._device(), member)(*args, **kwargs),
            )

        def _device(self) -> Any:
            """A branch opens the device only once it is live."""
            return self._real or real_device(self._index)

    Device.__name__ = Device.__qualname__ = name
    return Device
