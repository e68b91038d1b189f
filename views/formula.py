r"""Typeset formulas. `\ink{blue}{…}` gives a term the colour of a theme role."""

import re
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSize, QSizeF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..model.errors import InputError
from ..model.language import tr
from . import theme
from .parts import named, scaled

_SIZE = 17
_typesetter = ThreadPoolExecutor(1)  # loading it takes half a second, which the window does not wait for
_latest: list[Future[bytes]] = []  # the last formula asked for, which is the last to be ready


def _svg(latex: str, look: theme.Theme) -> bytes:
    import ziamath

    ziamath.config.svg2 = False  # Qt does not draw SVG 2's symbols
    try:
        coloured = re.sub(r"\\ink\{(\w+)\}\{", lambda found: rf"{{\color{{{look.hex(found[1])}}}", latex)  # type: ignore[arg-type]
        return str(ziamath.Latex(coloured, size=_SIZE * look.scale, color=look.hex("text")).svg()).encode()
    except Exception as error:  # the typesetter has no error type of its own
        raise InputError(tr("This formula cannot be typeset: {formula}", formula=latex)) from error


@lru_cache(512)
def typeset(latex: str, look: theme.Theme) -> Future[bytes]:
    """The formula as SVG, once it is ready."""
    _latest[:] = [_typesetter.submit(_svg, latex, look)]
    return _latest[0]


def is_typesetting() -> bool:
    return not all(future.done() for future in _latest)


def wait_for_typesetter() -> None:
    """Block until every formula asked for so far is ready."""
    wait(_latest)


def check_formula(latex: str) -> None:
    """Raises InputError unless `latex` typesets. The typesetter would just print an unknown command."""
    typeset(latex, theme.Theme()).result()
    from ziamath.zmath import tex2mml

    if unknown := re.search(r"\\(?!ink\b)[A-Za-z]+", tex2mml(latex)):
        raise InputError(tr("The command {command} is unknown.", command=unknown[0]))


class Formula(QWidget):
    """Left-aligned, and shrunk if it would not fit. `height` is the room that it gets, in pixels."""

    def __init__(self, latex: str = "", *, height: int = 26, name: str = "") -> None:
        super().__init__()
        named(self, name, latex)
        self.latex = latex
        self._height = scaled(height)
        self._loaded: tuple[str, theme.Theme] | None = None
        self._renderer = QSvgRenderer(self)
        self._retry = QTimer(self, singleShot=True, interval=15)
        self._retry.timeout.connect(self._fetch)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_latex(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self.setAccessibleName(latex)
            self.update()

    def finish(self) -> None:
        """Wait for the typesetter."""
        wanted = self.latex, theme.current()
        if self.latex and self._loaded != wanted:
            self._renderer.load(QByteArray(typeset(*wanted).result()))
            self._loaded = wanted
            self.update()

    def _fetch(self) -> None:
        if self.latex and not typeset(self.latex, theme.current()).done():
            self._retry.start()
        else:
            self.finish()

    def sizeHint(self) -> QSize:
        return QSize(60, self._height)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._loaded != (self.latex, theme.current()):
            if self.latex and not self._retry.isActive():
                self._retry.start()
            return
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            paint_svg(painter, self._renderer, QRectF(self.rect()))


def paint_svg(painter: QPainter, renderer: QSvgRenderer, room: QRectF) -> None:
    natural = renderer.viewBoxF().size().expandedTo(QSizeF(1, 1))
    size = natural * min(1.0, room.width() / natural.width(), room.height() / natural.height())
    renderer.render(
        painter, QRectF(room.left(), room.center().y() - size.height() / 2, size.width(), size.height())
    )
