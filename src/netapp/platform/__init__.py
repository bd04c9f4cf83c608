"""All that the game asks of the system, on Android and on a desktop."""

import os
from functools import cache
from pathlib import Path

from netapp.platform.base import Insets, PickerMissingError, Platform

__all__ = ["ICON", "Insets", "PickerMissingError", "Platform", "current"]

ICON = Path(__file__).with_name("icon.png")


@cache
def current() -> Platform:
    if "ANDROID_ARGUMENT" in os.environ:  # set by python-for-android's launcher
        from netapp.platform.android import Android

        return Android()
    from netapp.platform.desktop import Desktop

    return Desktop()
