"""The status bar: what was understood or refused, and the progress of background work."""

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from ..model.language import tr
from .background import Background
from .buttons import small_button
from .parts import Text, named, scaled, show_if


class StatusBar(QStatusBar):
    def __init__(self, background: Background) -> None:
        super().__init__(sizeGripEnabled=False)
        self._background = background
        self.notice = Text(kind="note", wrap=True, name="notice")
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice.setContentsMargins(10, 1, 0, 1)
        self._work = Text(kind="note", ink="muted")
        self._bar = named(QProgressBar(textVisible=False), "progress")
        self._bar.setFixedWidth(scaled(140))
        self._button = small_button("", "", self._cancel_or_resume, link=True, name="cancel")
        self.addWidget(self.notice, 1)
        for widget in (self._work, self._bar, self._button):
            self.addPermanentWidget(widget)
        self.setMinimumHeight(scaled(28))
        background.changed.connect(self._show_work)
        self._show_work()
        self.tell("")

    def tell(self, message: str, problem: bool = False) -> None:
        self.notice.say(message or " ", "error" if problem else "text")

    def _cancel_or_resume(self) -> None:
        if self._background.running:
            self._background.cancel()
        else:
            self._background.resume()

    def _show_work(self) -> None:
        running, stopped = self._background.running, self._background.stopped
        show_if(self._bar, bool(running))
        show_if(self._button, bool(running or stopped))
        if running:
            fraction = running[0].fraction
            self._bar.setMaximum(100 if fraction else 0)  # with no maximum it shows mere activity
            self._bar.setValue(round(100 * fraction))
            self._bar.setAccessibleName(running[0].label)
        self._work.say(f"{running[0].label}…" if running else tr("Cancelled") if stopped else "")
        self._button.setText(tr("Cancel") if running else tr("Resume"))
        self._button.setAccessibleName(self._button.text())
