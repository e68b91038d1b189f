import errno
import os
import threading

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from shiboken6 import isValid

from gausslab.app import scene_files
from gausslab.app.scene_files import read_scene, write_scene
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene, setting
from tests.dialogs import answering, complaint, pick, press


def edit(user, seed):
    user.window.document.commit("Seed", setting("seed", seed))


@pytest.fixture
def talk(tmp_path):
    write_scene(tmp_path / "talk.gauss", Scene(seed=42))
    return tmp_path / "talk.gauss"


def test_save_keeps_what_is_being_typed_and_clears_the_mark(user, tmp_path):
    user.click("fusion.factors.0.mean")
    user.keys("Ctrl+A")
    user.type("3+4j")
    with answering(pick(tmp_path / "v1.2")):
        user.keys("Ctrl+S")
    assert read_scene(tmp_path / "v1.2.gauss").fusion.factors[0].mean.values.item() == 3 + 4j
    assert user.window.windowTitle().startswith("v1.2.gauss")
    assert not user.window.isWindowModified()
    user.choose("undo")
    assert user.window.isWindowModified()
    user.choose("save")
    assert read_scene(tmp_path / "v1.2.gauss").fusion.factors[0].mean.values.item() == -2 + 1j


def test_an_added_suffix_never_overwrites_unasked(user, talk):
    with answering(pick(talk.with_suffix("")), press("cancel")):
        user.choose("save_as")
    assert read_scene(talk).seed == 42


@pytest.mark.parametrize(
    ("answer", "on_screen", "on_disk"), [("cancel", 1, 42), ("discard", 0, 42), ("save", 0, 1)]
)
def test_new_asks_first(user, talk, answer, on_screen, on_disk):
    with answering(pick(talk)):
        user.choose("open")
    edit(user, 1)
    with answering(press(answer)):
        user.choose("new")
    assert (user.scene.seed, read_scene(talk).seed) == (on_screen, on_disk)


def test_closing_asks_and_ends_only_after_the_save(user, tmp_path):
    edit(user, 1)
    with answering(press("save"), lambda dialog: dialog.reject()):
        user.choose("quit")
    assert user.window.isVisible()
    with answering(press("save"), pick(tmp_path / "a.gauss")):
        user.choose("quit")
    assert not isValid(user.window)
    assert read_scene(tmp_path / "a.gauss").seed == 1


def test_a_full_disk_loses_neither_the_file_nor_the_work(user, talk, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    user.drop(talk)
    edit(user, 1)
    with monkeypatch.context() as patch, answering(press("save")):
        patch.setattr(os, "fsync", full)
        user.choose("quit")
    assert "No space left" in complaint(user)
    assert user.window.isVisible()
    assert user.window.isWindowModified()
    assert (user.scene.seed, read_scene(talk).seed) == (1, 42)


def test_an_edit_during_a_slow_save_is_still_unsaved(user, talk, monkeypatch):
    user.drop(talk)
    go = threading.Event()
    monkeypatch.setattr(scene_files, "write_scene", lambda *given: go.wait(5) and write_scene(*given))
    edit(user, 1)
    user.window.files.keeper.save()
    edit(user, 2)
    go.set()
    user.settle()
    assert read_scene(talk).seed == 1
    assert user.window.isWindowModified()
    user.choose("undo")
    user.choose("undo")
    assert user.window.isWindowModified()


def test_closing_waits_for_a_save_under_way(user, tmp_path, monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(scene_files, "write_scene", lambda *given: go.wait(5) and write_scene(*given))
    with answering(pick(tmp_path / "copy.gauss")):
        user.window.files.keeper.save()
    assert not user.window.close()
    go.set()
    user.settle()
    assert read_scene(tmp_path / "copy.gauss").seed == 0
    assert not isValid(user.window)


def test_a_damaged_scene_changes_nothing(user, talk):
    talk.write_bytes(damaged := talk.read_bytes()[:200])
    edit(user, 1)
    user.drop(talk)
    assert "talk.gauss: The file is damaged" in complaint(user)
    assert (user.scene.seed, talk.read_bytes(), user.window.files.keeper.path) == (1, damaged, None)


def test_recent_files_reopen(user, talk):
    user.drop(talk)
    user.choose("new")
    user.window.files.recent.aboutToShow.emit()
    user.window.files.recent.actions()[0].trigger()
    user.settle()
    assert user.scene.seed == 42


def test_a_matrix_file_is_an_edit_that_can_be_undone(user, tmp_path):
    (tmp_path / "c.csv").write_text(",a,b\na,1,\nb,0.5,2\n")
    user.drop(tmp_path / "c.csv")
    assert user.scene.workspace == "definiteness"
    assert user.scene.definiteness.matrix.values.tolist() == [[1, 0.5], [0.5, 2]]
    assert user.text("notice") == "Read c.csv: 2×2, labels found, lower triangle mirrored."
    user.choose("undo")
    assert user.scene == Scene()
    np.save(tmp_path / "wide.npy", np.ones((2, 3)))
    with answering(press("lmmse.A")):
        user.drop(tmp_path / "wide.npy")
    assert (user.scene.workspace, user.scene.lmmse.A.shape) == ("lmmse", (2, 3))


def test_the_user_chooses_among_several_matrices(user, tmp_path):
    def second(dialog):
        dialog.setTextValue("B  —  3×3")
        dialog.accept()

    np.savez(tmp_path / "two.npz", A=np.eye(2), B=3 * np.eye(3))
    with answering(second):
        user.drop(tmp_path / "two.npz")
    assert user.scene.definiteness.matrix.values.trace() == 9


def test_a_matrix_and_a_stack_go_through_the_dialogs(user, tmp_path):
    dialogs, taken = user.window.matrix_dialogs, []
    np.save(tmp_path / "stack.npy", np.ones((5, 2, 3)))
    with answering(pick(tmp_path / "U"), pick(tmp_path / "stack.npy")):
        dialogs.write(Matrix([[1 / 3, 2]]), "U")
        dialogs.read_stack(lambda stack, name: taken.append((stack.shape, name)), pytest.fail)
        user.settle()
    assert np.loadtxt(tmp_path / "U.csv", delimiter=",").tolist() == [1 / 3, 2]
    assert taken == [((5, 2, 3), "stack.npy")]


def test_copy_and_paste_follow_the_focus(user):
    clipboard = QGuiApplication.clipboard()
    user.find("plane").setFocus()
    user.keys("Ctrl+C")
    assert clipboard.image().width() == 2 * user.find("plane").width()
    clipboard.setText("hello")
    user.keys("Ctrl+V")
    assert user.scene == Scene()
    assert user.text("notice").strip()
    clipboard.setText("[2 1; 1 3]")
    user.keys("Ctrl+V")
    assert user.scene.definiteness.matrix.values.tolist() == [[2, 1], [1, 3]]
    user.click_cell("definiteness.matrix", 1, 1)
    user.choose("copy")
    user.click_cell("definiteness.matrix", 0, 0)
    user.choose("paste")
    assert user.scene.definiteness.matrix.values.tolist() == [[3, 1], [1, 3]]
    user.choose("copy_python")
    assert "diagnose(C, labels)" in clipboard.text()


def test_an_example_is_never_saved_over_the_users_file(user, talk, tmp_path):
    user.drop(talk)
    saved = talk.read_bytes()
    user.choose("fusion-conflict")
    with answering(pick(tmp_path / "example.gauss")):
        user.choose("save")
    assert talk.read_bytes() == saved
    assert read_scene(tmp_path / "example.gauss").example == "fusion-conflict"
