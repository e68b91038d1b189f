"""The menu bar. It keeps each text in English, to word it again when the language changes."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ..model.language import tr, tr_later

Keys = QKeySequence.StandardKey | str


class Menus:
    """Pass texts marked with `tr_later`."""

    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._texts: dict[QAction, str] = {}
        titles = (
            tr_later("&File"),
            tr_later("&Edit"),
            tr_later("&View"),
            tr_later("E&xamples"),
            tr_later("&Lessons"),
            tr_later("&Help"),
        )
        self.file, self.edit, self.view, self.examples, self.lessons, self.help = (
            self.submenu(None, t) for t in titles
        )

    def submenu(self, parent: QMenu | None, title: str) -> QMenu:
        menu = QMenu(tr(title), parent or self._window.menuBar())
        (parent or self._window.menuBar()).addMenu(menu)
        self._texts[menu.menuAction()] = title
        return menu

    def add(self, menu: QMenu, name: str, text: str, action: Callable[[], object], *keys: Keys) -> QAction:
        """A command, whose object name is `name`. Its keys work even while the menu bar is hidden."""
        item = QAction(tr(text), self._window)
        item.setObjectName(name)
        item.setShortcuts(list(dict.fromkeys(_sequences(keys))))
        item.triggered.connect(lambda: action())
        menu.addAction(item)
        self._window.addAction(item)
        self._texts[item] = text
        return item

    def add_heading(self, menu: QMenu, text: str) -> None:
        if not menu.isEmpty():
            menu.addSeparator()
        item = menu.addAction(tr(text))
        item.setEnabled(False)
        self._texts[item] = text

    def add_choice(
        self,
        menu: QMenu,
        name: str,
        options: Mapping[str, str],
        current: str,
        choose: Callable[[str], object],
    ) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            item = self.add(menu, f"{name}.{value}", text, lambda value=value: choose(value))  # type: ignore[misc]
            item.setCheckable(True)
            item.setChecked(value == current)
            group.addAction(item)

    def shortcuts(self) -> list[tuple[str, str]]:
        """(command, keys) for every command that has any."""
        native = QKeySequence.SequenceFormat.NativeText
        return [
            (re.sub(r"\(&.\)|&|…", "", tr(text)), item.shortcut().toString(native))
            for item, text in self._texts.items()
            if item.shortcuts()
        ]

    def retranslate(self) -> None:
        for item, text in self._texts.items():
            item.setText(tr(text))


def _sequences(keys: Sequence[Keys]) -> Iterator[QKeySequence]:
    for key in keys:
        yield from [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
