"""What the program remembers between runs, and where."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_RECENT_FILES = 10


def home() -> Path:
    """The folder for preferences and recovery files. GAUSSLAB_HOME overrides the platform's choice."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(os.environ.get("GAUSSLAB_HOME") or Path(usual, "Gausslab"))


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    names = preferences().value("recent") or []
    return [Path(name) for name in (names if isinstance(names, list) else [str(names)])]


def set_recent_files(paths: list[Path]) -> None:
    preferences().setValue("recent", list(dict.fromkeys(map(str, paths)))[:_RECENT_FILES])
