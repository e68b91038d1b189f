import subprocess
import sys

from PySide6.QtWidgets import QApplication

from gausslab.app.event_loop import open_windows
from gausslab.app.preferences import home
from gausslab.app.recovery import abandoned_slots
from gausslab.app.recovery_offer import offer_recovery
from gausslab.app.scene_files import read_scene, write_scene
from gausslab.app.unexpected import ErrorReporter
from gausslab.model.scene import Scene, setting
from tests.dialogs import answering, press

# Another copy of the program, which stops for good in the middle of a save.
OTHER_COPY = """
import os, sys, time
from gausslab.app import show
from gausslab.model.scene import setting
window = show(sys.argv[1], block=False)
window.document.commit("Seed", setting("seed", 77))
window.files.keeper.keep_recovery_copy()
window.files.keeper.recovery.wait()
os.fsync = lambda _: (print("saving", flush=True), time.sleep(60))
window.files.keeper.save()
time.sleep(60)
"""


def kept_seeds():
    return sorted(read_scene(file).seed for file in (home() / "recovery").glob("*.gauss"))


def edit_and_keep(user, seed):
    user.window.document.commit("Seed", setting("seed", seed))
    user.window.files.keeper.keep_recovery_copy()
    user.window.files.keeper.recovery.wait()


def test_a_copy_killed_while_saving_loses_nothing_and_a_live_one_is_left_alone(open_window, tmp_path):
    write_scene(talk := tmp_path / "talk.gauss", Scene(seed=42))
    with subprocess.Popen([sys.executable, "-c", OTHER_COPY, talk], stdout=subprocess.PIPE) as other:
        try:
            user = open_window()
            assert other.stdout.readline().strip() == b"saving"
            edit_and_keep(user, 5)
            assert kept_seeds() == [5, 77]
            assert not list(abandoned_slots())
            with answering(press("discard")):
                user.choose("quit")
            assert kept_seeds() == [77]
        finally:
            other.kill()
    assert read_scene(talk).seed == 42

    user = open_window()
    with answering(press("later"), press("recover")):
        offer_recovery(user.window)
        offer_recovery(user.window)
    assert (user.scene.seed, user.window.isWindowModified(), kept_seeds()) == (77, True, [77])
    user.choose("save")
    user.window.files.keeper.recovery.wait()
    assert read_scene(talk).seed == 77
    assert not list((home() / "recovery").iterdir())


def test_a_copy_is_kept_unasked_and_goes_when_the_edit_is_undone(user, qtbot):
    user.enter("fusion.factors.0.mean", "5")
    qtbot.waitUntil(lambda: kept_seeds() == [0])
    user.choose("undo")
    user.window.close()
    assert kept_seeds() == []


def test_recovery_never_replaces_another_scene(open_window):
    user = open_window(Scene(seed=3))
    (home() / "recovery").mkdir(parents=True)
    write_scene(home() / "recovery" / "old.gauss", Scene(seed=8))
    with answering(press("recover")):
        offer_recovery(user.window)
    assert sorted(window.document.scene.seed for window in open_windows()) == [3, 8]


def test_the_user_hears_when_no_copy_can_be_kept(user):
    home().mkdir(exist_ok=True)
    (home() / "recovery").touch()
    edit_and_keep(user, 1)
    user.settle()
    assert "No recovery copy could be kept" in user.text("notice")


def test_an_unexpected_error_is_shown_once_and_keeps_the_scene(user):
    user.window.document.commit("Seed", setting("seed", 9))
    reporter = ErrorReporter()
    for _ in range(3):
        try:
            raise ZeroDivisionError("<b>oops</b>")
        except ZeroDivisionError:
            reporter(*sys.exc_info())
        user.settle()
    user.click("copy_report")
    assert QApplication.clipboard().text().count("ZeroDivisionError: <b>oops</b>") == 1
    user.window.files.keeper.recovery.wait()
    assert (user.scene.seed, kept_seeds()) == (9, [9])
