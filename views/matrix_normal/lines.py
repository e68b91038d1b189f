"""One row or column of X: its own covariance, and which others are independent of it."""

from collections.abc import Hashable
from itertools import groupby

from ...model.errors import InputError
from ...model.kronecker import entry_name
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import Scene
from ...model.scene.matrix_normal import MatrixNormalScene
from ...model.scene.matrix_normal_results import MatrixNormalResults
from ..controls import Menu, Segments
from ..editor import MatrixView
from ..parts import Row, note
from .common import PART, U_INK, V_INK, large_terms
from .panel import Panel


def _listed(indices: list[int]) -> str:
    """Counted from one, with long runs joined: 1, 2, 5–9."""
    items: list[str] = []
    for _, places in groupby(enumerate(indices), lambda place: place[1] - place[0]):
        run = [str(index + 1) for _, index in places]
        items += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(items)


def _independence(part: MatrixNormalScene, others: list[int]) -> str:
    words = {"number": part.line_index + 1, "others": _listed(others)}
    if part.line == "row":
        if len(others) > 1:
            return tr("Row {number} is independent of rows {others}.", **words)
        if others:
            return tr("Row {number} is independent of row {others}.", **words)
        return tr("No other row is independent of row {number}.", number=words["number"])
    if len(others) > 1:
        return tr("Column {number} is independent of columns {others}.", **words)
    if others:
        return tr("Column {number} is independent of column {others}.", **words)
    return tr("No other column is independent of column {number}.", number=words["number"])


class LinesPanel(Panel):
    def build(self) -> None:
        owner, kinds = self.owner, {"row": tr("Row"), "column": tr("Column")}
        self._index = Menu(owner, f"{PART}.line_index", tr("Which row or column"), {}, view=True)
        self._formula = large_terms("line_formula", 15)
        self._covariance = MatrixView(owner, f"{PART}.line_covariance", "Σ", tr("its covariance"))
        self._independent = note(ink="text", name=f"{PART}.independent")
        self._drawn: Hashable = None
        self.add(
            Row(
                Segments(owner, f"{PART}.line", tr("A row or a column of X"), kinds, view=True),
                self._index,
                None,
            ),
            self._formula,
            self._covariance,
            self._independent,
            note(tr("You can also click the number of a row or column in the draw above.")),
        )

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        part = scene.matrix_normal
        index, is_row = part.line_index, part.line == "row"
        if (key := (results, problem, index, is_row, part.line_count)) == self._drawn:
            return
        self._drawn = key
        self._index.set_options({k: str(k + 1) for k in range(part.line_count)})
        own, other = (("U", U_INK), ("V", V_INK))[:: 1 if is_row else -1]
        self._formula.set_runs(
            ("Σ = ", "text"), (entry_name(index, index, own[0]), own[1]), ("·", "text"), other
        )
        self._covariance.set_matrix(None)
        if results is None:
            self._independent.say(problem, "muted")
            return
        X = results.distribution
        try:
            self._covariance.set_matrix(
                Matrix(X.row_covariance(index) if is_row else X.column_covariance(index))
            )
        except InputError as error:
            self._independent.say(str(error), "error")
            return
        others = X.independent_rows(index) if is_row else X.independent_columns(index)
        self._independent.say(_independence(part, others), "text")
