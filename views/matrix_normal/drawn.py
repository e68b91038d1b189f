"""One draw of X: the map on which entries are lit, and the channel that goes to LMMSE."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ...model.language import tr
from ...model.scene.lmmse import LmmseScene
from ...model.scene.matrix_normal import MatrixNormalScene
from ...model.scene.matrix_normal_results import MatrixNormalResults, lmmse_through, solve
from ..parts import Column, Row, Text, detail, scaled, show_if
from ..table import DenseSource
from ..workspace import Workspace
from .common import PART, STEP_SYMBOLS, button, link, table

_WITHOUT_DRAW = "separability", "fit", "joint"  # panels that say nothing about the draw, and need its room


class Drawn:
    def __init__(self, owner: Workspace) -> None:
        self._owner = owner
        self._sending = owner.job(tr("Drawing X"))
        self._title = Text(kind="heading")
        self._shown: Hashable = None
        again = link("draw_again", tr("Draw again"), tr("Show another draw of X"), self._draw_again)
        self.picture = table("drawn", tr("One draw of X"), key=False, zoomable=False)
        self._send = button(
            "send", tr("Send this draw to LMMSE"), tr("Use this X as A in the LMMSE workspace"), self._sent
        )
        column = self._column = Column(
            Row(self._title, None, detail(again)), self.picture, detail(self._send)
        )
        column.box.setSpacing(4)
        owner.results.addWidget(column)

    def draw(self, part: MatrixNormalScene, results: MatrixNormalResults | None) -> None:
        show_if(self._column, part.panel not in _WITHOUT_DRAW)
        if (key := (results, part.M.shape, part.field, part.shown_step, part.polar)) == self._shown:
            return
        self._shown = key
        self._title.setText(tr("A draw of {name}", name=STEP_SYMBOLS[part.shown_step]))
        self._send.setEnabled(results is not None)
        self.picture.setFixedHeight(scaled(36 + min(36 * part.m, 132 if part.field == "complex" else 104)))
        self.picture.set_display("covariance", polar=part.polar)
        self.picture.set_stale(None if results else "")
        values = results.drawn(part.shown_step) if results else np.full(part.M.shape, np.nan)
        self.picture.set_source(DenseSource(values))

    def _draw_again(self) -> None:
        self._owner.edits.commit(
            tr("Draw X again"),
            lambda scene: scene.set(f"{PART}.draw", scene.matrix_normal.draw + 1),
            merge=True,
        )

    def _sent(self) -> None:
        edits = self._owner.edits
        scene, part = edits.scene, edits.scene.matrix_normal

        def send(lmmse: LmmseScene) -> None:
            if edits.commit(
                tr("Send a draw to LMMSE"), lambda now: replace(now, lmmse=lmmse, workspace="lmmse")
            ):
                edits.notify(
                    tr("A is now a {m}×{n} draw of X, at the same SNR.", m=part.m, n=part.n)
                    if lmmse.snr_db == scene.lmmse.snr_db
                    else tr("A is now a {m}×{n} draw of X, in the same noise.", m=part.m, n=part.n)
                )

        self._sending.once(lambda _: lmmse_through(scene, solve(part, scene.seed).drawn()), send)
