"""Gives freed memory back to the system. glibc would keep a model's largest working space for ever."""

import ctypes
import sys


def release() -> None:
    if sys.platform != "linux":
        return
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
    if trim:
        trim(0)
