from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from gausslab.views import clipboard


def test_text_survives_however_its_pieces_cut_a_character(qapp):
    pieces = ["利率\t0.5\n"] * 200_000
    clipboard.put(clipboard.packed(pieces))
    assert QGuiApplication.clipboard().text() == "".join(pieces)
    assert clipboard.unpacked(clipboard.text_in(QGuiApplication.clipboard().mimeData())) == "".join(pieces)


def test_the_format_that_names_its_encoding_is_preferred(qapp):
    content = QMimeData()
    content.setData("text/plain", rb"\\u03c3")
    content.setData("text/plain;charset=utf-8", "σ".encode())
    assert clipboard.unpacked(clipboard.text_in(content)) == "σ"
    assert clipboard.unpacked(clipboard.text_in(None)) == ""
