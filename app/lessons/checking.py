"""The mistakes in a lesson that only Qt can find: formulas, and the names of widgets."""

import difflib
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ...model.errors import InputError
from ...model.language import tr
from ...model.progress import Progress, no_progress
from ...model.scene.lesson import Lesson
from ...views.formula import check_formula
from ..exporting import offscreen_stage
from ..file_errors import reading
from .reading import in_step


def check_lesson(lesson: Lesson, path: Path, progress: Progress = no_progress) -> None:
    """Raises InputError, which names `path`, the lesson's file. Needs a QApplication."""
    with reading(path):
        for index in range(len(lesson.steps)):
            progress(index / len(lesson.steps))
            _check_step(lesson, index)


def _check_step(lesson: Lesson, index: int) -> None:
    step = lesson.steps[index]
    with in_step(index, "formula"):
        for line in step.formula:
            check_formula(line)
    if not (step.highlight or step.figure):
        return
    with offscreen_stage(step.scene) as stage:
        widgets = {widget.objectName() for widget in stage.findChildren(QWidget)}
        figures = {figure.objectName() for figure in stage.workspace.figures()}
    for key, names, known in (("highlight", step.highlight, widgets), ("figure", step.figure, figures)):
        for name in set(names) - known:
            message = tr(
                "This step's workspace shows no “{name}”. The nearest names are: {similar}.",
                name=name,
                similar=", ".join(difflib.get_close_matches(name, known - {""}, 3, 0)),
            )
            with in_step(index, key):
                raise InputError(message)
