import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other platforms always have a display")


def launch(prelude="", **variables):
    names = "QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"
    environment = {name: value for name, value in os.environ.items() if name not in names} | variables
    program = f"{prelude}\nimport runpy\nrunpy.run_path('main.py', run_name='__main__')"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    return done.stderr


def test_no_display_gets_one_sentence():
    assert "no display" in launch()


def test_a_missing_platform_library_is_named_with_the_command_that_installs_it():
    prelude = """
import ctypes
def missing(path):
    if path: raise OSError("libxcb-cursor.so.0: cannot open shared object file")
ctypes.CDLL = missing
"""
    message = launch(prelude, DISPLAY="unused")
    assert "libxcb-cursor.so.0" in message
    assert "apt install" in message


def test_a_missing_graphics_library_is_named():
    prelude = """
import sys
class Missing:
    def find_spec(name, *_):
        if name == "PySide6.QtWidgets": raise ImportError("libEGL.so.1: cannot open shared object file")
sys.meta_path.insert(0, Missing)
"""
    assert "libEGL.so.1" in launch(prelude)
