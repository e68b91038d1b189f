"""Presenter mode: full screen, large type, and nothing but the workspace."""

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from ..model.language import tr, tr_later
from ..model.scene.examples import EXAMPLES
from ..views import theme
from ..views.parts import Text, show_if
from .appearance import appearance

if TYPE_CHECKING:
    from .window import MainWindow

_NOTICE_MS = 4000
_SLOW_SECONDS = 0.7


class Presenter(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.is_on = False
        self._busy_since: float | None = None
        self._action = window.menus.add(
            window.menus.view, "presenter", tr_later("&Presenter mode"), self.toggle, "F5"
        )
        self._action.setCheckable(True)
        # In place of the status bar, whose room goes to the pictures.
        self._notice = Text(wrap=True, name="presenter.notice")
        self._notice.setParent(window)
        self._notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._notice.setAutoFillBackground(True)
        self._notice.setContentsMargins(12, 4, 12, 4)
        self._notice.hide()
        self._fading = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._fading.timeout.connect(self._notice.hide)
        window.document.noticed.connect(self._tell)
        window.background.changed.connect(self._show_status)
        window.background.failed.connect(lambda message: self._tell(message, True))

    def toggle(self) -> None:
        window = self._window
        window.finish_typing()
        window.stage.end_drags()
        self.is_on = not self.is_on
        self._action.setChecked(self.is_on)
        window.menuBar().setVisible(not self.is_on)
        self._show_status()
        # A layout that wants more room, even for a moment, must not stretch the window past the screen.
        window.setMinimumSize(*(640, 480) if self.is_on else (0, 0))
        if self.is_on:
            self._geometry = window.saveGeometry()
            window.installEventFilter(self)
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
        else:
            window.removeEventFilter(self)
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        appearance().set_presenting(self.is_on)
        if not self.is_on:
            window.restoreGeometry(self._geometry)  # large type may have stretched it
        self._tell(tr("PageUp and PageDown step. Esc leaves presenter mode."), False)

    def step_examples(self, by: int) -> None:
        """From the example on show to its neighbour, or else to the visible workspace's first."""
        examples, scene = list(EXAMPLES.values()), self._window.document.scene
        shown = EXAMPLES.get(scene.example)
        if shown and shown.workspace == scene.workspace:
            example = examples[(examples.index(shown) + by) % len(examples)]
        else:
            example = next(each for each in examples if each.workspace == scene.workspace)
        self._window.open_example(example)
        self._window.document.notify(tr(example.title))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A key reaches the window only if nothing in it had a use for that key.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
                self.toggle()
                return True
        elif event.type() == QEvent.Type.Resize:
            self._place_notice()
        return False

    def _show_status(self) -> None:
        """While presenting, only for work so long that it needs its progress and Cancel."""
        background = self._window.background
        if not background.running:
            self._busy_since = None
        elif self._busy_since is None:
            self._busy_since = time.monotonic()
        is_slow = self._busy_since is not None and time.monotonic() - self._busy_since > _SLOW_SECONDS
        show_if(self._window.status, not self.is_on or is_slow or bool(background.stopped))

    def _tell(self, message: str, problem: bool) -> None:
        self._notice.say(message if self.is_on else "", "error" if problem else "text")
        self._place_notice()
        self._fading.start(_NOTICE_MS * (3 if problem else 1))

    def _place_notice(self) -> None:
        """Over the header, where it hides no picture."""
        width, least = self._window.width(), round(33 * theme.current().scale)
        self._notice.setGeometry(0, 0, width, max(self._notice.heightForWidth(width), least))
        self._notice.raise_()
