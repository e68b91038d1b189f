"""Starting Qt, or saying in one sentence why it cannot start. Left to itself, Qt would abort the process."""

import ctypes
import gc
import importlib
import os
import re
import sys
from typing import TYPE_CHECKING

from ..model.errors import InputError
from ..model.language import tr
from ..views import heap

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


class CannotStart(InputError):
    """This machine cannot show a window as it is."""


def _load(module: str) -> None:
    try:
        importlib.import_module(module, __package__)
    except ImportError as error:
        if sys.platform == "linux" and ".so" in str(error):
            raise _missing_library(error) from None
        raise


def load_for_good() -> None:
    """Import the window, and exempt all that exists so far from garbage collection.

    Going through the libraries' objects would otherwise double the odd frame. This is for a process that
    is the program's own.
    """
    heap.leave_to_trim()
    gc.disable()
    try:
        _load(".window")
        gc.freeze()
    finally:
        gc.enable()


def application(*, headless: bool = False) -> "QApplication":
    """The running QApplication, or a new one. With `headless`, a new one needs no display."""
    _load("PySide6.QtWidgets")
    from PySide6.QtWidgets import QApplication

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if sys.platform == "linux" and not headless:
        _require_display()
    # The other platforms always have a display, and only their own plugins find the system's fonts.
    made = QApplication(
        ["gausslab", *(["-platform", "offscreen"] if headless and sys.platform == "linux" else [])]
    )
    made.setApplicationName("Gausslab")
    return made


def _require_display() -> None:
    from PySide6.QtCore import QLibraryInfo

    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return
    if os.environ.get("DISPLAY"):
        try:
            plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
            xcb = ctypes.CDLL(os.path.join(plugins, "platforms", "libqxcb.so"))
        except OSError as error:
            raise _missing_library(error) from None
        xcb.xcb_connect.restype = ctypes.c_void_p
        # Left open: an X server that loses its last client resets, and would then refuse Qt.
        if not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
            return
    raise CannotStart(
        tr(
            "There is no display to open a window on: run this from a desktop or over ssh -X, "
            "or use `gausslab export`."
        )
    )


def _missing_library(error: Exception) -> CannotStart:
    library = re.search(r"[\w.+-]+\.so[\d.]*", str(error))
    return CannotStart(
        tr(
            "Qt needs the system library {library}; on Debian or Ubuntu, run: sudo apt install {packages}",
            library=library[0] if library else error,
            packages=_DEBIAN_PACKAGES,
        )
    )
