"""The middle: the table, how it is displayed, and room for the pictures that a panel sets against it."""

from collections.abc import Hashable

from ...model.kronecker import KroneckerProduct
from ...model.language import tr
from ...model.scene.matrix_normal import MatrixNormalScene
from ...model.scene.matrix_normal_results import step_symbols, table_factors
from ..controls import Segments
from ..parts import Column, Row, detail, scaled, show_if
from ..table import KroneckerSource, Pattern
from ..worked import Run
from ..workspace import Workspace
from .common import PART, STEP_SYMBOLS, U_INK, V_INK, large_terms, table


class Centre:
    """Panels add pictures to `beside`, which holds the table, or to `stack`, which holds `beside`."""

    product: KroneckerProduct

    def __init__(self, owner: Workspace) -> None:
        self._formula = large_terms("formula", 17)
        self._formula.setMinimumWidth(scaled(100))
        stacking = Segments(
            owner,
            f"{PART}.stacking",
            tr("Stack the columns of X, or its rows"),
            {"columns": tr("By columns"), "rows": tr("By rows")},
            view=True,
        )
        display = Segments(
            owner,
            f"{PART}.display",
            tr("What the cells show"),
            {"covariance": tr("Cov"), "correlation": "ρ", "both": tr("Both")},
            view=True,
        )
        self._polar = Segments(
            owner,
            f"{PART}.polar",
            tr("How complex values are written"),
            {False: "a+bj", True: "r∠θ"},
            view=True,
        )
        for segments, value, description in (
            (display, "covariance", tr("Covariance")),
            (display, "correlation", tr("Correlation")),
            (self._polar, False, tr("Real and imaginary parts")),
            (self._polar, True, tr("Magnitude and phase")),
        ):
            segments.buttons[value].setToolTip(description)
            segments.buttons[value].setAccessibleName(description)
        self._display = display
        bar = Row(self._formula, detail(Row(self._polar, display)), stacking)
        bar.box.setStretch(0, 1)
        bar.box.setContentsMargins(12, 8, 12, 2)
        self.table = table("table", tr("Covariance of every pair of entries of X"))
        self.beside = Row()
        self.beside.box.addWidget(self.table, 1)
        self.stack = Column()
        self.stack.box.addWidget(self.beside, 3)
        owner.pictures.addWidget(bar)
        owner.pictures.addWidget(self.stack, 1)
        self.sampled: Pattern | None = None  # the cells that the empirical table shows, unless it shows all
        self._painted: Hashable = None

    def draw(self, part: MatrixNormalScene) -> None:
        is_about_C = part.panel == "separability"  # beside the table, its verdict would seem to be on that
        for widget in (self.beside, self._display):
            show_if(widget, not is_about_C)
        U, V = table_factors(part)
        symbol = STEP_SYMBOLS[part.shown_step]
        if (key := (U, V, part.stacking, symbol)) != self._painted:
            self._painted = key
            source = KroneckerSource(U.values, V.values, part.stacking, symbol=symbol)
            self.product = source.product
            self.table.set_source(source)
        self.table.set_display(part.display, polar=part.polar)
        first, second = (self.product.index(*entry) for entry in part.pair)
        current = (first, second) if part.cell_outlined else None
        if self.table.current != current:
            self.table.set_current(current)
        show_if(self._polar, part.C.is_complex if is_about_C else self.table.state.source.is_complex)
        self._name_table(part, is_about_C)

    def _name_table(self, part: MatrixNormalScene, is_about_C: bool) -> None:
        symbol, (rows, columns) = STEP_SYMBOLS[part.shown_step], step_symbols(part.shown_step)
        factors: list[Run] = [(columns, V_INK), ("⊗", "text"), (rows, U_INK)]
        if part.stacking == "columns":
            left, order = f"Cov(vec {symbol}) = ", tr("columns stacked")
        else:
            left, order = f"Cov(vec {symbol}ᵀ) = ", tr("rows stacked")
            factors.reverse()
        self._formula.set_runs(("C ≈ " if is_about_C else left, "text"), *factors)
        self.table.set_title(f"{left}{''.join(text for text, _ in factors)} · {order}")
