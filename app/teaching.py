"""The Lessons menu, and the keys that step through a lesson."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ..model.errors import Cancelled, InputError
from ..model.language import tr, tr_later
from ..views.background import Job
from ..views.parts import show_if
from . import lessons, translation
from .atomic import write_atomically
from .dialogs import complain, file_to_open, file_to_save, showing_progress
from .presenter import Presenter

if TYPE_CHECKING:
    from ..model.scene.lesson import Lesson
    from .lessons.playing import Player
    from .window import MainWindow


class Teaching(QObject):
    """Whatever runs a lesson is imported with the first one, which keeps start-up quick."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.player: Player | None = None
        self._file = Path()
        self._reading: Job[Lesson] = Job(window.background, "")
        menus, menu = window.menus, window.menus.lessons
        add = partial(menus.add, menu)
        self._entries = {
            name: menu.addAction("", partial(self.open, path)) for name, path in lessons.BUILT_IN.items()
        }
        menu.addSeparator()
        add("lesson.open", tr_later("&Open a lesson…"), self.open)
        handouts = menus.submenu(menu, tr_later("Export a &handout"))
        self._this_handout = menus.add(handouts, "handout", tr_later("&This lesson…"), self.export_handout)
        handouts.addSeparator()
        self._handouts = {
            name: handouts.addAction("", partial(self.export_handout, path))
            for name, path in lessons.BUILT_IN.items()
        }
        menu.addSeparator()
        self._steps = (
            add("step.next", tr_later("&Next step"), partial(self.step, 1), "PgDown"),
            add("step.back", tr_later("&Previous step"), partial(self.step, -1), "PgUp"),
        )
        self._contents = menus.submenu(menu, tr_later("&Go to step"))
        self._contents.aboutToShow.connect(self._list_steps)
        self._leave = add("lesson.end", tr_later("&Leave the lesson"), window.leave_lesson)
        menus.view.addSeparator()
        self.presenter = Presenter(window)
        window.document.came_back.connect(self._ended)
        window.reworded.connect(self._update_menu)
        window.stage.drawn.connect(self._make_room)
        self._update_menu()

    def open(self, path: Path | None = None) -> None:
        """Start the lesson in a file, which the user picks if `path` is None."""
        from .lessons.reading import read_lesson

        window = self._window
        window.finish_typing()
        if file := path or file_to_open(window, tr("Open a lesson"), {tr("Lessons"): "*.toml"}):
            self._reading.label = tr("Reading {file}", file=file.name)
            self._reading.once(
                lambda _: read_lesson(file), partial(self._begin, file), failed=partial(complain, window)
            )

    def _begin(self, path: Path, lesson: "Lesson") -> None:
        from .lessons.checking import check_lesson
        from .lessons.playing import Player

        window = self._window
        if path not in lessons.BUILT_IN.values():
            try:
                with showing_progress(window, tr("Open a lesson"), tr("Checking the lesson…")) as progress:
                    check_lesson(lesson, path, progress)
            except Cancelled:
                return
            except InputError as error:
                complain(window, str(error))
                return
        if self.player:
            self.player.close()
        self._file, self.player = path, Player(window, lesson)
        self._update_menu()
        self.player.go_to(0)
        window.document.notify(tr("Your own scene is kept, and comes back when you leave the lesson."))

    def step(self, by: int) -> None:
        if self.player:
            self.player.step(by)
        elif not self._reading.deliver:  # else the key was meant for the lesson that is on its way
            self.presenter.step_examples(by)

    def export_handout(self, source: Path | None = None) -> None:
        """Of a built-in lesson's file, or else of the open lesson."""
        from .handout import handout
        from .lessons.reading import read_lesson

        window = self._window
        lesson = self.player.lesson if self.player and not source else read_lesson(source or self._file)
        name = (source or self._file).stem + ".pdf"
        if not (path := file_to_save(window, tr("Export a handout"), name, {".pdf": tr("PDF document")})):
            return
        try:
            with showing_progress(window, tr("Export a handout"), tr("Drawing the handout…")) as progress:
                data = handout(lesson, translation.spoken(), progress)
            write_atomically(path, data)
        except Cancelled:
            window.document.notify(tr("Cancelled"))
        except InputError as error:
            complain(window, str(error))
        else:
            window.document.notify(tr("Saved {file}.", file=path.name))

    def close(self) -> None:
        """The window is closing."""
        if self.player:
            self.player.close()
            self.player = None
        if self.presenter.is_on:
            self.presenter.toggle()

    def _ended(self) -> None:
        if self.player:
            self.player.close()
            self.player = None
            self._update_menu()
            self._window.document.notify("")

    def _make_room(self) -> None:
        """A lesson or a lecturer says what to try."""
        show_if(self._window.stage.workspace.hint, not (self.player or self.presenter.is_on))

    def _update_menu(self) -> None:
        for name in lessons.BUILT_IN:
            title = lessons.titles(name)[translation.spoken()]
            for action, text, prefix in (
                (self._entries[name], title, ""),
                (self._handouts[name], title + "…", "handout."),
            ):
                action.setText(text)
                action.setObjectName(prefix + name)
        for action in (self._this_handout, self._leave, self._contents.menuAction()):
            action.setEnabled(self.player is not None)
        for action in self._steps:  # otherwise the keys belong to tables and sliders
            action.setEnabled(self.player is not None or self.presenter.is_on)

    def _list_steps(self) -> None:
        self._contents.clear()
        if player := self.player:
            for index, step in enumerate(player.lesson.steps):
                title = step.title.text(step.scene, translation.spoken()).replace("&", "&&")
                action = self._contents.addAction(f"{index + 1}. {title}", partial(player.go_to, index))
                action.setCheckable(True)
                action.setChecked(index == player.index)
