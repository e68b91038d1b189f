import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF

from gausslab.model.kronecker import downlink_factors
from gausslab.views import theme
from gausslab.views.figure import Figure
from gausslab.views.table import Crossings, DenseSource, KroneckerSource, Light
from gausslab.views.table.headers import Header
from gausslab.views.table.numbers import CellTexts
from gausslab.views.table.sources import Limit
from tests.gestures import pixels
from tests.views.table.exported import svg, texts

WORKED = KroneckerSource([[1, 0.5], [0.5, 1]], [[4, 0], [0, 1]])


def cell_texts(table):
    return CellTexts(table.state, table.frame())


def number(text):
    return complex(text.removeprefix("ρ = ").replace("−", "-"))


def colour(table, row, column):
    rect = table.cell_rect(row, column)
    return table.grab().toImage().pixelColor((rect.topLeft() * 0.8 + rect.center() * 0.2).toPoint())


def test_the_worked_example_exports_as_text_and_shapes(shown):
    table = shown(WORKED, "both")
    assert isinstance(table, Figure)
    assert cell_texts(table).lines[:3] == [(("4",), "ρ = 1"), (("2",), "ρ = 0.5"), (("0",), "ρ = 0")]
    written = texts(table)
    assert (written.count("ρ = 0.5"), written.count("X₂₁"), written.count("Covariance")) == (4, 2, 1)
    assert not svg(table).findall(".//{*}image")


@pytest.mark.parametrize("stacking", ["columns", "rows"])
def test_every_painted_cell_agrees_with_kron(shown, stacking):
    rng = np.random.default_rng(1)
    U, V = (A @ A.conj().T for A in (rng.normal(size=(k, 8)).view(complex) for k in (2, 3)))
    C = np.kron(V, U) if stacking == "columns" else np.kron(U, V)
    table = shown(KroneckerSource(U, V, stacking), "both", size=(1500, 1200))
    lines, deviations = cell_texts(table).lines, np.sqrt(C.diagonal())
    assert [number("".join(main)) for main, _ in lines] == pytest.approx(C.ravel(), rel=1e-3)
    assert [number(note) for _, note in lines] == pytest.approx(
        (C / np.outer(deviations, deviations)).ravel(), rel=1e-3
    )
    order = "X₁₁ X₂₁ X₁₂ X₂₂ X₁₃ X₂₃" if stacking == "columns" else "X₁₁ X₁₂ X₁₃ X₂₁ X₂₂ X₂₃"
    assert [text for text in texts(table) if text.startswith("X")] == 2 * order.split()


def test_the_3gpp_table_reads_as_printed(shown, shared_data):
    printed = np.loadtxt(shared_data / "3gpp" / "dl_high_4x2.csv", delimiter=",")
    table = shown(KroneckerSource(*downlink_factors("high", transmit=4, receive=2)))
    assert [number(*main) for main, _ in cell_texts(table).lines] == pytest.approx(printed.ravel(), abs=2e-4)


def test_digits_go_before_text_does_and_text_always_fits(shown):
    table = shown(DenseSource(np.full((8, 8), -0.123456)), key=False)
    seen = []
    for side in range(700, 100, -20):
        table.resize(side, side)
        fitted = cell_texts(table)
        seen.append(fitted.lines[0][0][0] if fitted.lines else "")
        if fitted.lines:
            width = QFontMetricsF(theme.current().font(fitted.size)).horizontalAdvance(seen[-1])
            assert width < table.cell_rect(0, 0).width()
    assert list(dict.fromkeys(seen)) == ["−0.1235", "−0.123", "−0.12", ""]


@pytest.mark.parametrize("dark", [False, True])
def test_colours_diverge_from_zero_and_grey_when_stale(shown, dark):
    table = shown(DenseSource([[1, 0, -1]]))
    with theme.using(theme.Theme(dark)):
        positive, zero, negative = (colour(table, 0, k) for k in range(3))
        assert positive.blue() > positive.red() + 80
        assert negative.red() > negative.blue() + 80
        assert (zero.lightness() < 60) if dark else (zero.lightness() > 235)
        table.set_stale("U is <b>not</b> valid.")
        assert colour(table, 0, 0).saturation() < 5
        assert "U is <b>not</b> valid." in texts(table)


def test_pooling_is_said_in_the_key_and_lights_stay_visible(shown):
    source = KroneckerSource(np.eye(256), np.eye(256))
    table = shown(source)
    assert any("largest magnitude" in text for text in texts(table))
    for light in (Light(100, 40_000), Crossings(*source.product.governed("V", 3, 200))):
        table.set_lights([light])
        image = table.grab().toImage()
        pixels = np.frombuffer(image.constBits(), np.uint32)
        assert (pixels == theme.current().colour("highlight").rgb()).sum() > 5
    table.reveal(40_000, 40_000, readable=True)
    assert "X₆₅,₁₅₇" in texts(table)
    assert not any("largest" in text for text in texts(table))


def test_marks_ranks_and_plain_labels(shown):
    table = shown(DenseSource(np.eye(3), ["a<b>&", "two\nlines", "long " * 40]))
    plain = table.grab().toImage()
    for mark in ("locked", "changed"):
        table.set_marks(**{mark: np.eye(3, k=1)})
        marked = table.grab().toImage()
        rects = [table.cell_rect(*place).toRect() for place in np.ndindex(3, 3)]
        assert [marked.copy(rect) != plain.copy(rect) for rect in rects] == np.eye(3, k=1).ravel().tolist()
    table.set_lights([Light(0, 2, rank=7)])
    written = texts(table)
    assert {"7", "a<b>&", "two lines"} <= set(written)
    assert any(text.startswith("long") and "…" in text for text in written)


def test_products_beyond_floating_point_keep_their_exponent(shown):
    table = shown(KroneckerSource(np.diag([2e300, 1e-300]), np.diag([1e300, 3e-300])))
    assert [main[0] for main, _ in cell_texts(table).lines[::5]] == ["2e600", "1", "6", "3e−600"]


@pytest.mark.parametrize(
    "values",
    [[[0]], [[1e300, 1e-300], [-1e300j, 1e-300]], [[0, 1], [2, -1]], [[1e-300, 1e300], [1e300, 1e-300]]],
)
@pytest.mark.parametrize("size", [(1, 1), (400, 400)])
def test_awkward_matrices_paint(shown, values, size):
    for source in (DenseSource(values), KroneckerSource(values, values)):
        table = shown(source, size=size)
        for display in ("covariance", "correlation", "both"):
            table.set_display(display, polar=display == "both")
            table.zoom(3, QPointF())
            assert not table.grab().isNull()
            assert not any("nan" in text or "inf" in text for text in (*texts(table), table.describe(0, 0)))


@pytest.mark.parametrize("size", [60, 600])
def test_lit_and_current_cells_keep_their_labels_however_crowded(shown, size):
    table = shown(DenseSource(np.eye(size), [f"S{k}" for k in range(size)]), size=(420, 420))
    table.set_lights([Light(7, size - 1, rank=1), Light(8, size - 2, rank=2)])
    table.set_current((9, 0))
    for axis, wanted in enumerate([{7, 8, 9}, {0, size - 2, size - 1}]):
        places = Header(table.state, table.frame(), axis).places()
        assert wanted <= places.keys()
        assert np.diff([places[index] for index in sorted(places)]).min() > 10


def test_thirty_names_all_fit_a_small_table(shown):
    names = [f"S{k}" for k in range(30)]
    written = texts(shown(DenseSource(np.eye(30), names), size=(440, 440)))
    assert all(written.count(name) == 2 for name in names)


@pytest.mark.parametrize("size", [3, 12, 40, 400])
def test_a_badge_is_centred_within_its_own_cell(shown, size):
    table = shown(DenseSource(np.zeros((size, size))))
    table.set_lights([Light(0, 0, rank=1), Light(2, 1)])
    plain = pixels(table)
    table.set_lights([Light(0, 0, rank=1), Light(2, 1, rank=2)])
    rows, columns = np.nonzero((pixels(table) != plain).any(axis=2))
    middle = QPointF(columns.min() + columns.max() + 1, rows.min() + rows.max() + 1) / 2
    assert table.cell_rect(2, 1).adjusted(-1, -1, 1, 1).contains(middle)


def test_the_notice_over_a_complex_table_has_its_plate(shown):
    table = shown(DenseSource(np.full((5, 5), 1j)))
    table.set_stale("a" + " " * 20 + "b")
    middle = QPointF(table.width() / 2, table.frame().cells.center().y()).toPoint()
    assert table.grab().toImage().pixelColor(middle) == theme.current().colour("canvas")


def test_a_complex_table_without_a_key_still_shows_the_phases(shown):
    assert "−j" in texts(shown(DenseSource([[1j, 2]]), key=False))
    assert "−j" not in texts(shown(DenseSource([[1, 2]]), key=False))


@pytest.mark.parametrize("limit", [2.0, 8.0])
def test_a_product_can_take_the_scale_of_another_table(shown, limit):
    U, V = WORKED.product.U, WORKED.product.V
    product = shown(KroneckerSource(U, V, limit=Limit(limit)))
    dense = shown(DenseSource(np.kron(V, U), limit=limit))
    assert product.state.source.limit("covariance") == dense.state.source.limit("covariance")
    for cell in ((0, 0), (0, 1), (2, 2), (2, 3)):
        np.testing.assert_allclose(colour(product, *cell).getRgb(), colour(dense, *cell).getRgb(), atol=3)


def test_numbers_are_not_written_in_only_the_positive_cells(shown):
    signs = np.where(np.add.outer(np.arange(16), np.arange(16)) % 3, 1, -1)
    table = shown(DenseSource(2e-4 * signs))
    written = set()
    for side in range(300, 900, 20):
        table.resize(side, side)
        written |= {main for main, _ in cell_texts(table).lines}
    assert written
    assert ("…",) not in written
