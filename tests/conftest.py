import os
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow the tests' small matrices


@pytest.fixture(scope="session")
def shared_data():
    """Published matrices, which belong to others and so stay outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the published matrices are not beside the checkout")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _private_home(tmp_path_factory):
    """Tests, and the programs that they start, neither read nor spoil the developer's own settings."""
    os.environ["GAUSSLAB_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["LANGUAGE"] = "en"


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch):
    """Opens a window on a scene, with a `User` at it. Exceptions in slots and Qt's warnings fail tests."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    from gausslab.app.appearance import appearance
    from gausslab.app.window import MainWindow
    from gausslab.model.scene import Scene
    from gausslab.views import theme
    from tests.gestures import User

    monkeypatch.setenv("GAUSSLAB_HOME", str(tmp_path / "home"))

    def open_window(scene=None):
        return User(MainWindow(scene or Scene()))

    yield open_window
    for window in QApplication.topLevelWidgets():
        if isinstance(window, MainWindow):
            window.finish_typing()
            window.document.undo_stack.setClean()
            window.close()
            window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    theme.use(theme.Theme())
    appearance().choose_language("en")
    appearance().choose_colours("light")


@pytest.fixture
def user(open_window):
    """A `User` at a fresh window."""
    return open_window()
