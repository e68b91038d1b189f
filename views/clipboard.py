"""Text on the clipboard, as bytes. A matrix can take hundreds of megabytes, which workers then convert."""

import atexit
import codecs
from collections import deque
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtGui import QGuiApplication

_PIECE = 2**20  # bytes; other threads get their turn between two


def packed(pieces: Iterable[str]) -> QByteArray:
    encoded, data = deque(piece.encode(errors="replace") for piece in pieces), QByteArray()
    data.reserve(sum(map(len, encoded)))
    while encoded:
        data.append(encoded.popleft())
    return data


def unpacked(data: QByteArray) -> str:
    pieces = (bytes(data.mid(start, _PIECE).data()) for start in range(0, data.size(), _PIECE))
    return "".join(codecs.iterdecode(pieces, "utf-8", "replace"))


def put(data: QByteArray) -> None:
    content = QMimeData()
    content.setData("text/plain", data)
    QGuiApplication.clipboard().setMimeData(content)
    _empty_at_exit()


def text_in(content: QMimeData | None) -> QByteArray:
    """From the same formats as `QMimeData.text`."""
    if content is None:
        return QByteArray()
    named = "text/plain;charset=utf-8"
    return content.data(named if content.hasFormat(named) else "text/plain")


def local_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


@cache
def _empty_at_exit() -> None:
    """With no display, Qt frees the clipboard only after Python has gone, and would crash."""
    if QGuiApplication.platformName() == "offscreen":
        atexit.register(QGuiApplication.clipboard().clear)
