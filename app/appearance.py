"""Light or dark, large type and language. They hold for every window of the process."""

from functools import cache, partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox

from ..model.errors import InputError
from ..views import style, theme
from . import translation
from .fonts import suit_font
from .preferences import preferences


class Appearance(QObject):
    recoloured = Signal()
    reshaped = Signal()  # the words or their size changed, so widgets must be made anew

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.colours = str(preferences().value("colours", "system"))
        self._qt_words = QTranslator(self)
        QApplication.setStyle("Fusion")  # the one style that obeys a palette on every platform
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_colours)
        self._apply_colours()
        remembered = str(preferences().value("language", ""))
        self._speak(
            translation.chosen() or translation.first_known([remembered, *QLocale.system().uiLanguages()])
        )

    def choose_colours(self, colours: str) -> None:
        """`colours` is "system", "light" or "dark"."""
        self.colours = colours
        preferences().setValue("colours", colours)
        self._apply_colours()

    def choose_language(self, code: str) -> None:
        preferences().setValue("language", code)
        self._speak(code)
        self.reshaped.emit()

    def set_presenting(self, presenting: bool) -> None:
        theme.use(theme.current()._replace(presenting=presenting))
        self.reshaped.emit()

    def _apply_colours(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme.use(
            theme.current()._replace(
                dark=system_is_dark if self.colours == "system" else self.colours == "dark"
            )
        )
        QApplication.setPalette(style.palette(theme.current()))
        self.recoloured.emit()

    def _speak(self, code: str) -> None:
        try:
            suit_font(code)
        except InputError as error:  # English is better than a window full of empty boxes
            code = "en"
            QTimer.singleShot(0, self, partial(self._explain, str(error)))
        translation.choose(code)
        QCoreApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if code == "zh" and self._qt_words.load("qtbase_zh_CN", folder):
            QCoreApplication.installTranslator(self._qt_words)

    def _explain(self, message: str) -> None:
        self._notice = QMessageBox(QMessageBox.Icon.Information, "Gausslab", message)
        self._notice.setObjectName("missing_font")
        self._notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notice.show()


@cache
def appearance() -> Appearance:
    return Appearance()
