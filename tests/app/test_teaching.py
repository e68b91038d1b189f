"""A lesson never costs the user any work; and presenter mode."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea

from gausslab.app.lessons.reading import read_lesson
from gausslab.app.preferences import home
from gausslab.app.scene_files import read_scene
from gausslab.model.scene import Scene
from gausslab.views import theme
from tests.dialogs import answering, complaint, pick, press

VARIANCE, C = "fusion.factors.0.cov", "definiteness.matrix"


def variance(scene):
    return scene.get(VARIANCE).values.item()


@pytest.fixture
def file(user, tmp_path):
    """The user saved a variance of 5, changed it to 7, and is now in a lesson, where it is 9."""
    user.enter(VARIANCE, "5")
    with answering(pick(tmp_path / "work.gauss")):
        user.choose("save")
    user.window.activateWindow()
    user.enter(VARIANCE, "7")
    user.choose("lesson-product")
    user.enter(VARIANCE, "9")
    return tmp_path / "work.gauss"


def test_leaving_returns_the_scene_its_history_its_name_and_its_mark(user, file):
    user.choose("undo")
    user.choose("undo")
    assert user.scene == user.window.teaching.player.lesson.steps[0].scene
    user.choose("lesson-lmmse")
    user.click("lesson.leave")
    assert not user.sees("lesson")
    assert not user.sees("spotlight")
    assert user.sees("hint")
    assert variance(user.scene) == 7
    assert user.window.isWindowModified()
    assert user.window.files.keeper.path == file
    user.choose("undo")
    assert variance(user.scene) == 5
    assert not user.window.isWindowModified()


def test_save_writes_the_users_scene_and_save_as_a_copy_of_the_lessons(user, file):
    with answering(pick(file.with_name("copy.gauss"))):
        user.choose("save_as")
    assert variance(read_scene(file.with_name("copy.gauss"))) == 9
    assert user.window.isWindowModified()
    user.choose("save")
    assert variance(read_scene(file)) == 7
    assert not user.window.isWindowModified()
    assert variance(user.scene) == 9


def test_the_copy_cannot_replace_the_users_file(user, file):
    with answering(pick(file.with_suffix("")), press("replace")):
        user.choose("save_as")
    assert "your own scene" in complaint(user)
    assert variance(read_scene(file)) == 5


def test_recovery_keeps_the_users_scene(user, file):
    keeper = user.window.files.keeper
    keeper.keep_recovery_copy()
    keeper.recovery.wait()
    assert [variance(read_scene(copy)) for copy in (home() / "recovery").glob("*.gauss")] == [7]


@pytest.mark.parametrize("command", ["new", "quit"])
def test_discarding_asks_about_the_users_scene(user, file, command):
    with answering(press("cancel")):
        user.choose(command)
    assert variance(user.scene) == 9
    with answering(press("save")):
        user.choose(command)
    assert variance(read_scene(file)) == 7
    assert user.window.teaching.player is None


def test_an_example_or_a_matrix_file_leaves_the_lesson_first(user, file):
    user.choose("lmmse-scalar")
    assert not user.sees("lesson")
    assert variance(user.scene) == 7
    user.choose("lesson-product")
    (matrix := file.with_name("C.csv")).write_text("2,1\n1,3\n")
    user.window.files.keeper.open(matrix)
    user.settle()
    assert not user.sees("lesson")
    assert (variance(user.scene), user.scene.definiteness.size) == (7, 2)


@pytest.mark.parametrize("command", ["lesson.end", "step.next"])
def test_an_unfinished_drag_or_number_goes_nowhere(user, command):
    for begin in (
        lambda: user.drag("plane", (-2, 1), (-3, 0), release=False),
        lambda: (user.find(VARIANCE).setFocus(), user.type("42")),
    ):
        user.choose("lesson-product")
        second = user.window.teaching.player.lesson.steps[1].scene
        begin()
        user.choose(command)
        user.release(user.find("plane").viewport())
        assert user.scene == (Scene() if command == "lesson.end" else second)


def test_language_and_presenting_keep_the_step_and_its_state(user):
    user.choose("lesson-product")
    user.click("lesson.next")
    user.enter(VARIANCE, "2")
    user.choose("language.zh")
    user.keys("F5")
    assert user.text("lesson.counter") == "2 / 11"
    assert user.text("lesson.task").startswith("✓ 两个")
    assert variance(user.scene) == 2
    assert user.sees("spotlight")
    user.click("lesson.again")
    assert not user.text("lesson.task").startswith("✓")


def test_page_keys_step_whatever_has_the_focus(user):
    user.choose("lesson-kronecker")
    for name in ("table", "V", "m", "scale", "scale.slider", "channel"):
        user.find(f"matrix_normal.{name}").setFocus()
        user.keys("PgDown")
        assert user.text("lesson.counter") == "2 / 11", name
        user.keys("PgUp", "PgUp")
        assert user.text("lesson.counter") == "1 / 11"


def test_presenter_mode_steps_through_examples_and_escape_cancels_before_it_leaves(user):
    size = user.window.size()
    user.keys("PgDown")
    assert user.scene == Scene()
    user.keys("F5")
    assert user.window.isFullScreen()
    assert theme.current().presenting
    assert not user.window.menuBar().isVisible()
    user.keys("PgDown", "PgDown", "PgUp")
    assert user.scene.example == "fusion-scalar"
    user.keys("Ctrl+Z")
    assert user.scene.example == "fusion-line"
    before = user.scene
    user.keys("PgUp")
    user.drag("plane", (2, -1), (3, 0), release=False)
    user.keys("Escape")
    user.release(user.find("plane").viewport())
    assert user.window.isFullScreen()
    user.keys("Escape", "Ctrl+Z")
    assert user.scene == before
    assert not user.window.isFullScreen()
    assert not theme.current().presenting
    assert user.window.menuBar().isVisible()
    assert user.window.size().height() == size.height()


def test_every_workspace_fits_a_small_projector(user):
    user.keys("F5")
    user.window.showNormal()
    for name in ("fusion-vector", "lmmse-qam", "matrix-normal-complex", "definiteness-typo"):
        user.choose(name)
        user.window.resize(1024, 768)
        user.settle()
        assert (user.window.width(), user.window.height()) == (1024, 768), name
        assert user.find("pictures").width() > 420, name
        for side in (user.find("inputs", QScrollArea), user.find("results", QScrollArea)):
            assert side.widget().width() <= side.viewport().width(), name


def test_a_step_taken_while_a_lesson_is_read_leaves_the_scene_alone(user, monkeypatch):
    monkeypatch.setattr("gausslab.views.background._PATIENCE", 0)
    user.enter(VARIANCE, "7")
    user.keys("F5")
    own = user.scene
    for command in ("lesson-lmmse", "step.next"):
        user.window.findChild(QAction, command).trigger()
    user.settle()
    assert user.window.document.own is own


def test_a_users_own_lesson_plays_or_says_what_is_wrong(user, tmp_path):
    lesson = 'format = 1\ntitle = "Mine"\n[[step]]\ntitle = "One"\ntext = "Look."\nhighlight = "{}"\n'
    (path := tmp_path / "mine.toml").write_text(lesson.format("fusion.factors.0.cv"))
    with answering(pick(path)):
        user.choose("lesson.open")
    assert VARIANCE in complaint(user)
    assert not user.sees("lesson")
    path.write_text(lesson.format(VARIANCE))
    with answering(pick(path)):
        user.choose("lesson.open")
    assert user.sees("spotlight")
    with answering(pick(tmp_path / "mine.pdf")):
        user.choose("handout")
    assert (tmp_path / "mine.pdf").read_bytes().startswith(b"%PDF")


def test_work_in_a_workspace_that_the_lesson_does_not_use_is_the_users_own(user):
    user.choose("workspace.definiteness")
    user.enter_cell(C, 0, 0, "5")
    user.window.document.undo_stack.setClean()
    user.choose("lesson-product")
    user.enter(VARIANCE, "9")
    user.choose("workspace.definiteness")
    assert user.matrix(C)[0, 0] == 5
    user.click_cell(C, 2, 1)
    assert not user.window.isWindowModified()
    user.paste(C, "[2 1 0; 1 3 0; 0 0 4]")
    user.enter_cell(C, 2, 2, "7")
    user.choose("undo")
    assert user.window.isWindowModified()
    user.choose("step.next")
    user.choose("lesson-definiteness")
    user.enter_cell(C, 0, 0, "8")
    user.click("lesson.leave")
    assert user.matrix(C).diagonal().tolist() == [2, 3, 4]
    assert variance(user.scene) == 1
    while user.window.isWindowModified():
        user.choose("undo")
    assert user.matrix(C).diagonal().tolist() == [5, 1, 1]


def test_what_a_lesson_sends_to_another_workspace_stays_the_lessons(user):
    user.choose("lesson-kronecker")
    user.click("matrix_normal.send")
    assert user.scene.lmmse.A != Scene().lmmse.A
    user.click("lesson.leave")
    assert user.scene == Scene()
    assert not user.window.isWindowModified()


def test_a_workspace_that_a_step_only_quotes_is_borrowed_too(user, tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'format = 1\ntitle = "Mine"\n[[step]]\ntitle = "One"\ntext = "{lmmse.snr_db}"\n'
        'task.text = "Grow it."\ntask.when = "matrix_normal.m > 2"\n'
    )
    assert read_lesson(path).unused_workspaces() == ["definiteness"]
