"""A table as it is exported."""

from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator


def svg(table, selection=False):
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        table.snapshot(selection=selection)(painter, QSizeF(table.size()), 2)
    return ElementTree.fromstring(bytes(buffer.data()))


def texts(table):
    return [element.text for element in svg(table).findall(".//{*}text")]
