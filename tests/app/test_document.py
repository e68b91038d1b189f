import weakref

import numpy as np

from gausslab.app import document as module
from gausslab.app.document import Document
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene, setting


def test_a_refused_change_says_why_and_loses_nothing(qapp, qtbot):
    document = Document(before := Scene(), qapp)
    with qtbot.waitSignal(document.noticed) as notice:
        assert not document.commit("Resize", setting("fusion.dimension", 257))
    assert "256" in notice.args[0]
    assert document.scene is before
    assert document.undo_stack.isClean()


def test_undo_returns_to_the_workspace_of_the_edit(qapp):
    document = Document(Scene(), qapp)
    document.commit("Seed", setting("seed", 3))
    document.navigate(setting("workspace", "lmmse"))
    document.undo_stack.undo()
    assert (document.scene.workspace, document.scene.seed) == ("fusion", 0)


def test_the_oldest_steps_go_when_history_outgrows_its_memory(qapp, monkeypatch):
    monkeypatch.setattr(module, "_UNDO_BYTES", 3.5 * 100 * 8)
    document = Document(Scene(), qapp)
    for scale in range(1, 9):
        document.commit("Edit", setting("definiteness.matrix", Matrix(scale * np.eye(10))))
    while document.undo_stack.canUndo():
        document.undo_stack.undo()
    assert document.scene.definiteness.matrix.values[0, 0] == 5


def test_merged_steps_keep_only_their_first_and_last_scenes(qapp):
    document, seen = Document(Scene(), qapp), []
    for seed in range(1, 6):
        document.commit("Seed", setting("seed", seed), merge=True)
        seen.append(weakref.ref(document.scene))
    assert [scene() is not None for scene in seen] == [False] * 4 + [True]
    document.steps.undo()
    assert document.scene.seed == 0
    document.steps.redo()
    assert document.scene.seed == 5


def test_a_step_does_not_merge_across_a_save(qapp):
    document = Document(Scene(), qapp)
    document.commit("Seed", setting("seed", 1), merge=True)
    document.undo_stack.setClean()
    document.commit("Seed", setting("seed", 2), merge=True)
    assert not document.undo_stack.isClean()
