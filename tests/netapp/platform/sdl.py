"""Speaks to the SDL that Kivy has loaded, as Android's side of SDL does on a phone."""

import ctypes
import os
import struct
from functools import cache

INIT_VIDEO = 0x20
GL_MAJOR, GL_MINOR, GL_PROFILE, GL_PROFILE_ES = 17, 18, 21, 4
WILL_PAUSE, DID_PAUSE, WILL_RESUME, DID_RESUME = 0x103, 0x104, 0x105, 0x106
WINDOW, RESIZED = 0x200, 5
KEY_DOWN, KEY_UP, TEXT = 0x300, 0x301, 0x303
FINGER_DOWN, FINGER_UP, FINGER_MOTION = 0x700, 0x701, 0x702
BACK = 270  # a scancode
EVENT_BYTES = 56


@cache
def library():
    from kivy.graphics.cgl_backend import cgl_sdl2

    return ctypes.CDLL(cgl_sdl2.__file__)  # which leads to the SDL that it is linked with


def use_opengl_es():
    """Version 2.0, the least that a phone has. Call it just before Kivy's window is imported."""
    os.environ.update(
        MESA_GLES_VERSION_OVERRIDE="2.0",
        KIVY_GL_BACKEND="sdl2",
        KIVY_GRAPHICS="gles",
    )
    library().SDL_Init(INIT_VIDEO)
    for attribute, value in (GL_PROFILE, GL_PROFILE_ES), (GL_MAJOR, 2), (GL_MINOR, 0):
        library().SDL_GL_SetAttribute(attribute, value)


def opengl_version():
    from kivy.graphics.opengl import GL_VERSION, glGetString

    return glGetString(GL_VERSION).decode()


def push(kind, layout="", *fields):
    """An SDL_Event is its kind, a time, and then fields that depend on the kind."""
    library().SDL_PushEvent(struct.pack(f"=II{layout}", kind, 0, *fields).ljust(EVENT_BYTES, b"\0"))


def push_finger(kind, finger, x, y):
    """`x` and `y` are shares of the window, from its top left."""
    push(kind, "qq5f", 1, finger, x, y, 0, 0, 1)


def push_key(scancode):
    code = library().SDL_GetKeyFromScancode(scancode)
    for kind in KEY_DOWN, KEY_UP:
        push(kind, "IB3xiiH", 0, kind == KEY_DOWN, scancode, code, 0)


def push_text(text):
    for letter in text:
        push(TEXT, "I32s", 0, letter.encode())
