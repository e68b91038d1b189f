import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QTimer

from gausslab.app import show
from gausslab.app.cli import main
from gausslab.app.event_loop import open_windows
from gausslab.app.recovery import abandoned_slots
from gausslab.app.scene_files import read_scene, write_scene
from gausslab.model import Fusion, Gaussian, InputError, MatrixNormal
from gausslab.model.scene import Scene

pytestmark = pytest.mark.usefixtures("open_window")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and its signals")


def test_each_kind_of_thing_opens_its_workspace(tmp_path):
    write_scene(tmp_path / "talk.gauss", Scene(seed=4))
    np.save(tmp_path / "c.npy", 2 * np.eye(2))
    for things, path, value in [
        ((Gaussian(0, 1), Gaussian(1, 2)), "fusion.field", "real"),
        ((Fusion([Gaussian([0, 1j], 1), Gaussian([1j, 0], 2)]),), "fusion.dimension", 2),
        ((Gaussian(1j, 2),), "fusion.factors.1.included", False),
        ((MatrixNormal(np.zeros((2, 3)), np.eye(2), np.eye(3)),), "matrix_normal.n", 3),
        ((pd.DataFrame(np.eye(2), ["a", "b"], ["a", "b"]),), "definiteness.matrix.labels", ("a", "b")),
        (("fusion-line",), "fusion.field", "real"),
        ((tmp_path / "c.npy",), "definiteness.size", 2),
        ((str(tmp_path / "talk.gauss"),), "seed", 4),
    ]:
        window = show(*things, samples=1e3, block=False)
        assert window.isVisible()
        assert (window.document.scene.get(path), window.document.scene.samples) == (value, 1000)
    assert window.windowTitle().startswith("talk.gauss")


def test_bad_arguments_open_nothing(tmp_path, capsys):
    with pytest.raises(InputError, match="2×3"):
        show(np.ones((2, 3)))
    with pytest.raises(InputError, match="Only Gaussians"):
        show(Gaussian(0, 1), np.eye(2))
    with pytest.raises(InputError, match="samples must be a whole"):
        show(samples=1.5)
    assert main([str(tmp_path / "absent.gauss")]) == 2
    assert "absent.gauss could not be read" in capsys.readouterr().err
    assert not open_windows()


def test_a_script_waits_until_its_window_closes():
    other = show(block=False)
    QTimer.singleShot(0, lambda: [window.close() for window in open_windows() if window is not other])
    window = show(seed=3)
    assert window not in open_windows()
    assert window.document.scene.seed == 3
    assert other.isVisible()


@posix
@pytest.mark.parametrize("program", ["-m IPython --no-banner --HistoryManager.enabled=False", "-q"])
def test_a_prompt_comes_back_and_the_window_stays_live(program, tmp_path, monkeypatch):
    pexpect = pytest.importorskip("pexpect")
    for name, value in {
        "IPYTHONDIR": str(tmp_path),
        "TERM": "xterm",
        "PROMPT_TOOLKIT_NO_CPR": "1",
        "HOME": str(tmp_path),
    }.items():
        monkeypatch.setenv(name, value)
    with pexpect.spawn(sys.executable, program.split(), timeout=30) as shell:
        shell.expect(["In ", ">>>"])
        shell.send("from gausslab.app import show; w = show(); from PySide6.QtCore import QTimer; ")
        shell.send("QTimer.singleShot(50, lambda: print('li' + 've', w.isVisible()))\r")
        assert shell.expect(["live True", pexpect.TIMEOUT]) == 0


@posix
def test_ctrl_c_ends_the_program_and_keeps_the_work():
    program = """
import sys
from PySide6.QtCore import QTimer
from gausslab.app import cli, startup
startup.application()
from gausslab.app.event_loop import open_windows
def edit():
    open_windows()[0].document.commit("Seed", lambda scene: scene.set("seed", 6))
    print(flush=True)
QTimer.singleShot(0, edit)
sys.exit(cli.main([]))
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as running:
        try:
            running.stdout.readline()
            running.send_signal(signal.SIGINT)
            assert running.wait(20) == 130
        finally:
            running.kill()
    assert [read_scene(slot.file).seed for slot in abandoned_slots()] == [6]
