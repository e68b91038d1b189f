"""What the program remembers between runs, and where."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def home() -> Path:
    """The folder for preferences and recovery files. GAUSSLAB_HOME overrides the platform's choice."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(os.environ.get("GAUSSLAB_HOME") or Path(usual, "Gausslab"))


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
