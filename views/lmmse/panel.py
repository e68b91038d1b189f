"""What the switch above the pictures chooses between."""

from collections.abc import Hashable

from PySide6.QtWidgets import QWidget

from ...model.scene import Scene
from ...model.scene.lmmse_results import Receiver
from .. import theme
from ..parts import Column, Row, note, show_if
from ..plot import Axis, Plot
from ..workspace import Workspace


class Panel:
    """A subclass fills `tools`, `pictures` and `numbers`, lists its `plots`, and implements `draw`."""

    def __init__(self, owner: Workspace) -> None:
        self.owner = owner
        self.tools, self.pictures, self.numbers = Row(), Column(), Column()
        self.pictures.box.setSpacing(0)
        self.numbers.box.setSpacing(12)
        self.problem = note(ink="error", name="lmmse.problem")
        self.results = Column(self.problem, self.numbers)
        self.plots: list[Plot] = []
        self._subject: Hashable = None

    def add_chooser(self, chooser: QWidget) -> None:
        """Above the pictures; but large type leaves no room there."""
        (self.results if theme.current().presenting else self.tools).box.insertWidget(0, chooser)

    def show(self, visible: bool) -> None:
        for widget in (self.tools, self.pictures, self.results):
            show_if(widget, visible)

    def arrange(self, scene: Scene) -> None:
        """Fill the menus and lay out the pictures, whether or not the inputs give a result."""

    def draw(self, scene: Scene, receiver: Receiver) -> None:
        """May raise InputError, which the workspace hands to `set_stale`."""
        raise NotImplementedError

    def clear_numbers(self) -> None:
        raise NotImplementedError

    def set_current(self) -> None:
        self.problem.say("")
        self.numbers.setEnabled(True)
        show_if(self.numbers, True)

    def grey_numbers(self, problem: str) -> None:
        self.problem.say(problem)
        self.numbers.setEnabled(False)
        self.clear_numbers()

    def set_stale(self, message: str, problem: str = "") -> None:
        self.grey_numbers(problem)
        for plot in self.plots:
            plot.set_stale(message)

    def drop_ghosts(self, scene: Scene) -> None:
        """Greyed results remind of the last valid inputs. Those of another problem would mislead."""
        subject = scene.lmmse.A.shape, scene.lmmse.field, scene.example
        if subject == self._subject:
            return
        self._subject = subject
        show_if(self.numbers, self.numbers.isEnabled())
        for plot in self.plots:
            if message := plot.stale:
                plot.draw([], Axis(ticks=()), Axis(ticks=()))
                plot.set_stale(message)

    def wait(self, status: str) -> None:
        if not self.owner.edits.previewing:  # greying out between the frames of a drag would flicker
            self.set_stale(status)
