import re
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog
from scipy import stats

from gausslab.model.matrix import Matrix
from gausslab.model.matrix_text import parse_number
from gausslab.model.scene import Scene
from gausslab.model.scene.matrix_normal import MatrixNormalScene
from gausslab.views.plot import Cloud
from tests.gestures import pixels
from tests.views.table.exported import svg, texts

P = "matrix_normal."
WORKED = [[4, 2, 0, 0], [2, 4, 0, 0], [0, 0, 1, 0.5], [0, 0, 0.5, 1]]
DIGITS = str.maketrans("123456789", "₁₂₃₄₅₆₇₈₉")


@pytest.fixture
def start(open_window):
    def start(**fields):
        fields = {name: Matrix(value) if name.isupper() else value for name, value in fields.items()}
        return open_window(Scene("matrix_normal", matrix_normal=MatrixNormalScene(**fields)))

    return start


@pytest.fixture
def user(start):
    return start()


def random_fields(m=2, n=3, field="complex"):
    rng = np.random.default_rng(5)

    def normal(*shape):
        return rng.normal(size=shape) + (1j * rng.normal(size=shape) if field == "complex" else 0)

    U, V = (root @ root.conj().T / 4 for root in (normal(m, m + 2), normal(n, n + 2)))
    return {"field": field, "M": normal(m, n), "U": (U + U.conj().T) / 2, "V": (V + V.conj().T) / 2}


def cells(user, name="table", quantity="covariance"):
    source = user.find(P + name).state.source
    return source.numbers(*map(range, source.shape), quantity)[0]


def centre_of(user, row, column, name="table"):
    return user.find(P + name).cell_rect(row, column).center().toPoint()


def lit_cells(user):
    table = user.find(P + "table")
    edges = np.arange(table.state.source.shape[0] + 1)
    return table.state.lights[0].covers(edges, edges)


def segment(user, name, value):
    user.click(user.find(P + name).buttons[value])


def unfold(user, panel):
    user.click(user.find(f"{P}panel.{panel}").button)


def pick(user, name, text):
    menu = user.find(P + name)
    steps = menu.findText(text) - menu.currentIndex()
    menu.showPopup()
    for key in [Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up] * abs(steps) + [Qt.Key.Key_Return]:
        QTest.keyClick(menu.view(), key)
    user.window.activateWindow()
    user.settle()
    assert menu.currentText() == text


def as_text(values):
    return "\n".join("\t".join(repr(value) for value in row) for row in np.asarray(values).tolist())


def cloud_points(user, name="pair"):
    clouds = [mark for mark in user.find(P + name).marks if isinstance(mark, Cloud)]
    return [cloud.centre + (cloud.root @ cloud.draws.z).T for cloud in clouds]


def test_it_opens_on_the_worked_example(user):
    assert cells(user).tolist() == WORKED
    assert user.text(P + "covariance") == "Cov(X₁₁, X₂₁) = U₁₂·V₁₁ = 0.5 × 4 = 2"
    assert user.find(P + "table").describe(2, 3) == "X₁₂, X₂₂: 0.5, ρ = 0.5"
    assert_allclose(np.cov(cloud_points(user)[0].T), [[4, 2], [2, 4]], atol=0.15)


def test_typing_the_variant_and_then_too_much(user):
    user.enter_cell(P + "V", 0, 1, "1")
    assert cells(user)[0].tolist() == [4, 2, 1, 0.5]
    unfold(user, "density")
    assert f"2 × {np.log(3):.4}" in user.text(P + "determinant")
    user.enter_cell(P + "V", 0, 1, "2")
    assert "no density" in user.text(P + "density_problem")
    user.enter_cell(P + "V", 0, 1, "2.01")
    assert "V is not a valid factor" in user.find(P + "table").state.stale
    assert not user.find(P + "send").isEnabled()
    assert user.text(P + "log_density") == "—"
    user.keys("Ctrl+Z")
    assert user.find(P + "table").state.stale is None


def test_pasted_3gpp_factors_and_an_indefinite_one(user, shared_data):
    a, b = 0.9 ** (1 / 9), 0.9 ** (4 / 9)
    user.paste(P + "V", as_text([[1, a, b, 0.9], [a, 1, a, b], [b, a, 1, a], [0.9, b, a, 1]]))
    user.paste(P + "U", "1,0.9\n0.9,1")
    printed = np.loadtxt(shared_data / "3gpp" / "dl_high_4x2.csv", delimiter=",")
    assert_allclose(cells(user), printed, atol=2e-4, rtol=0)
    user.paste(P + "U", (shared_data / "higham" / "fing97.csv").read_text())
    assert "Indefinite" in user.text(P + "U.verdict")
    assert user.find(P + "table").state.stale
    user.keys("Ctrl+Z")
    assert user.matrix(P + "U").tolist() == [[1, 0.9], [0.9, 1]]
    assert_allclose(cells(user), printed, atol=2e-4, rtol=0)


@pytest.mark.parametrize(("receive", "a"), [(2, 0.0001), (4, 0.00012)])
def test_the_high_preset_gives_every_printed_digit(user, shared_data, receive, a):
    pick(user, "channel", "3GPP high")
    user.enter(P + "n", "4")
    user.enter(P + "m", str(receive))
    printed = np.loadtxt(shared_data / "3gpp" / f"dl_high_4x{receive}.csv", delimiter=",")
    assert_array_equal(((cells(user) + a * np.eye(4 * receive)) / (1 + a)).round(4), printed)


@pytest.mark.parametrize("stacking", ["columns", "rows"])
def test_every_cell_is_explained_as_kron_and_monte_carlo_have_it(start, stacking):
    fields = random_fields()
    U, V, user = fields["U"], fields["V"], start(**fields)
    segment(user, "stacking", stacking)
    by_columns = stacking == "columns"
    assert user.text(P + "formula").endswith("V⊗U" if by_columns else "U⊗V")
    expected = np.kron(V, U) if by_columns else np.kron(U, V)
    deviations = np.outer(*[np.sqrt(expected.diagonal().real)] * 2)
    Z = np.random.default_rng(0).normal(size=(50_000, 2, 6)).view(complex) / np.sqrt(2)
    X = np.linalg.cholesky(U) @ Z @ np.linalg.cholesky(V).T
    order = sorted(np.ndindex(2, 3), key=lambda entry: entry[::-1] if by_columns else entry)
    table = user.find(P + "table")
    for row, column in np.ndindex(6, 6):
        (i, j), (k, last) = order[row], order[column]
        user.hover(table, centre_of(user, row, column))
        first, second, u, v = (
            f"{a + 1}{b + 1}".translate(DIGITS) for a, b in ((i, j), (k, last), (i, k), (j, last))
        )
        assert table.describe(row, column).startswith(f"X{first}, X{second}:")
        names, factors, numbers, value = user.text(P + "covariance").split(" = ")
        assert (names, factors) == (f"Cov(X{first}, X{second})", f"U{u}·V{v}")
        numbers = [parse_number(text.strip("()")) for text in numbers.split(" × ")]
        assert_allclose([*numbers, parse_number(value)], [U[i, k], V[j, last], expected[row, column]], 1e-3)
        measured = np.mean(X[:, i, j] * X[:, k, last].conj())
        assert abs(parse_number(value) - measured) < 0.02 * deviations[row, column]
        correlation = parse_number(user.text(P + "correlation").split(" = ")[-1])
        assert_allclose(correlation, (expected / deviations)[row, column], 1e-3)
        assert (user.find(P + "U").cells.lit, user.find(P + "V").cells.lit) == ({(i, k)}, {(j, last)})
        lights = user.find(P + "drawn").state.lights
        assert [(light.row, light.column) for light in lights] == [(i, j), (k, last)]
    assert_allclose(cells(user), expected, 1e-15)


def test_the_keyboard_reads_cells_and_stacking_keeps_the_pair(user):
    user.find(P + "table").setFocus()
    user.keys("Right")
    assert user.text(P + "covariance").startswith("Cov(X₁₁, X₁₂)")
    assert "independent" in user.text(P + "remark")
    assert_allclose(np.cov(cloud_points(user)[0].T), [[4, 0], [0, 1]], atol=0.15)
    segment(user, "stacking", "rows")
    assert user.find(P + "table").current == (0, 1)
    user.find(P + "table").setFocus()
    user.keys("Escape")
    assert user.find(P + "table").current is None
    assert not user.window.document.undo_stack.count()


def test_an_entry_of_a_factor_lights_all_that_it_governs(start):
    user = start(**random_fields())
    user.click_cell(P + "U", 0, 1)
    assert_array_equal(lit_cells(user), np.kron(np.ones((3, 3)), [[0, 1], [1, 0]]))
    user.click_cell(P + "V", 2, 2)
    assert_array_equal(lit_cells(user), np.kron(np.diag([0, 0, 1]), np.ones((2, 2))))
    user.click(P + "table", centre_of(user, 3, 0))
    assert not user.find(P + "table").state.lights


def test_two_clicks_on_the_draw_choose_a_cell(user):
    for entry in ((0, 1), (1, 1)):
        user.click(P + "drawn", centre_of(user, *entry, "drawn"))
    assert user.find(P + "table").current == (2, 3)
    assert user.text(P + "correlation") == "ρ(X₁₂, X₂₂) = 0.5 × 1 = 0.5"


def test_complex_pairs_in_the_plane_and_against_each_other(start):
    fields = random_fields()
    user, M, C = start(**fields), fields["M"], fields["U"] * fields["V"][0, 0].real
    for points, i in zip(cloud_points(user), np.argsort(-C.diagonal().real), strict=True):  # widest first
        assert_allclose(points.mean(axis=0), [M[i, 0].real, M[i, 0].imag], atol=0.05)
        assert_allclose(np.cov(points.T) / C[i, i].real, np.eye(2) / 2, atol=0.02)
    for view, cross in (("Re against Re", C[0, 1].real / 2), ("Im against Re", -C[0, 1].imag / 2)):
        pick(user, "pair_view", view)
        assert np.cov(cloud_points(user)[0].T)[0, 1] == pytest.approx(cross, abs=0.02 * abs(C).max())
    segment(user, "polar", True)
    assert "∠" in user.text(P + "covariance")


def test_a_column_and_a_row_of_X(user):
    picture = user.find(P + "drawn")
    user.click(picture, (picture.cell_rect(0, 0).center() - QPointF(0, 30)).toPoint())
    assert user.matrix(P + "line_covariance").tolist() == [[4, 2], [2, 4]]
    assert user.text(P + "independent") == "Column 1 is independent of column 2."
    segment(user, "line", "row")
    pick(user, "line_index", "2")
    assert user.matrix(P + "line_covariance").tolist() == [[4, 0], [0, 1]]
    assert user.text(P + "independent") == "No other row is independent of row 2."
    assert lit_cells(user).diagonal().tolist() == [False, True, False, True]


def test_the_scale_moves_U_and_V_and_not_one_pixel_of_the_table(start):
    fields = random_fields()
    user = start(**fields)
    table, track = user.find(P + "table"), user.find(P + "scale.slider").track
    before, source, middle = pixels(table), table.state.source, QPointF(track.rect().center())
    user.drag_pixels(track, middle, middle + QPointF(20, 0), middle + QPointF(45, 0))
    c = user.number(P + "scale")
    assert c.real > 2
    assert_allclose(user.matrix(P + "U"), c * fields["U"], 1e-3)
    assert_allclose(user.matrix(P + "V"), fields["V"] / c, 1e-3)
    user.click(P + "normalise")
    assert user.scene.matrix_normal.U.values.trace() == pytest.approx(2, abs=1e-15)
    assert table.state.source is source
    assert_array_equal(pixels(table), before)
    user.enter(P + "scale", "1")
    assert_array_equal(user.scene.matrix_normal.V.values, fields["V"])


def test_presets_take_their_coefficient(user):
    pick(user, "V_preset.kind", "Exponential")
    user.enter(P + "V_preset.coefficient", "0.6j")
    user.enter(P + "n", "3")
    assert user.matrix(P + "V")[0].tolist() == [1, 0.6j, -0.36]
    user.enter(P + "V_preset.coefficient", "2")
    assert user.matrix(P + "V")[0, 1] == 0.6j
    user.enter_cell(P + "V", 0, 0, "5")
    assert user.find(P + "V_preset.kind").currentText() == "No preset"
    assert not user.sees(P + "V_preset.coefficient")


def test_a_3gpp_draw_reaches_lmmse_in_two_steps(open_window):
    user = open_window()
    user.choose("matrix-normal-channel")
    first = cells(user, "drawn")
    user.click(P + "draw_again")
    shown, before = cells(user, "drawn"), user.scene
    assert shown.shape == (4, 4)
    assert not np.allclose(shown, first)
    user.click(P + "send")
    assert (user.scene.workspace, user.scene.lmmse.field) == ("lmmse", "complex")
    assert_array_equal(user.scene.lmmse.A.values, shown)
    user.choose("undo")
    assert user.scene == before


def test_another_draw_keeps_the_snr_that_was_set(open_window):
    user = open_window()
    user.choose("matrix-normal-channel")
    user.click(P + "send")
    assert_array_equal(user.scene.lmmse.noise_cov.values, np.eye(4))
    user.enter("lmmse.snr_db", "20 dB")
    for _ in range(2):
        user.choose("workspace.matrix_normal")
        user.click(P + "draw_again")
        user.click(P + "send")
        part = user.scene.lmmse
        assert np.linalg.norm(part.A.values) ** 2 / part.noise_cov.values.trace() == pytest.approx(100)


def test_the_construction_step_by_step(start):
    fields = random_fields()
    user, U, V = start(**fields), fields["U"], fields["V"]
    unfold(user, "construction")
    segment(user, "step", "Z")
    Z, L_U, L_V = cells(user, "drawn"), np.linalg.cholesky(U), np.linalg.cholesky(V)
    for step, drawn, theory in (
        ("Z", Z, np.eye(6)),
        ("left", L_U @ Z, np.kron(np.eye(3), U)),
        ("both", L_U @ Z @ L_V.T, np.kron(V, U)),
        ("X", fields["M"] + L_U @ Z @ L_V.T, np.kron(V, U)),
    ):
        segment(user, "step", step)
        assert_allclose(cells(user, "drawn"), drawn)
        assert_allclose(cells(user), theory)
        assert 0 < abs(cells(user, "empirical") - theory).max() < 0.04 * abs(theory).max()
    counts, errors = user.find(P + "errors").marks[-1].points.T
    assert np.polyfit(counts, errors, 1)[0] == pytest.approx(-0.5, abs=0.1)
    user.enter("samples", "0")
    assert "number of samples" in user.find(P + "empirical").state.stale


def test_a_large_table_is_sampled_where_it_is_viewed(start, qtbot):
    user = start(**random_fields(60, 50, "real"))
    user.enter("samples", "500")
    unfold(user, "construction")
    assert "middle 256×256" in user.text(P + "empirical_summary")
    table, empirical = user.find(P + "table"), user.find(P + "empirical")
    table.reveal(2000, 700, readable=True)
    rows, columns = table.visible_range()
    qtbot.waitUntil(lambda: empirical.state.source.shape == (len(rows), len(columns)))
    assert empirical.state.source.label(1, 0) == table.state.source.label(1, columns[0])


@pytest.mark.parametrize("field", ["real", "complex"])
def test_the_density_of_a_drawn_and_an_edited_X(start, field):
    fields = random_fields(field=field)
    user, C = start(**fields, panel="density"), np.kron(fields["V"], fields["U"])

    def expected(X):
        e = (X - fields["M"]).ravel("F")
        if field == "real":
            return stats.multivariate_normal(cov=C).logpdf(e)
        real_form = np.block([[C.real, -C.imag], [C.imag, C.real]]) / 2
        return stats.multivariate_normal(cov=real_form).logpdf(np.r_[e.real, e.imag])

    X = cells(user, "drawn").copy()
    assert user.number(P + "log_density") == pytest.approx(expected(X), 1e-5)
    user.click(P + "edit_X")
    user.enter_cell(P + "X", 1, 2, "3")
    X[1, 2] = 3
    terms = [user.number(P + name) for name in ("exponent", "constant", "u_term", "v_term")]
    assert sum(terms) == pytest.approx(expected(X), 1e-4)
    assert user.text(P + "determinant").endswith(f"{abs(np.linalg.slogdet(C)[1]):.4g}")
    user.click(P + "use_draw")
    assert not user.sees(P + "X")


def test_separability_of_pasted_covariances(user):
    unfold(user, "separability")
    singular = np.linalg.svd(cells(user, "whole").reshape(2, 2, 2, 2).swapaxes(1, 2).reshape(4, 4))[1]
    share = float(re.search(r"([\d.]+)%", user.text(P + "separable"))[1])
    assert share == pytest.approx(100 * np.linalg.norm(singular[1:]) / np.linalg.norm(singular), abs=0.05)
    assert_allclose(cells(user, "nearest") + cells(user, "residual"), cells(user, "whole"), atol=1e-14)
    assert re.findall(r"\d+", user.text(P + "parameters")) == ["5", "10"]

    fields = random_fields(3, 2, "real")
    user.paste(P + "C", as_text(C := np.kron(fields["V"], fields["U"])))
    assert user.text(P + "separable").startswith("Not separable")
    pick(user, "split", "3×2")
    assert user.text(P + "separable").startswith("Separable")
    assert abs(cells(user, "residual")).max() < 1e-14
    user.click(P + "use_nearest")
    part = user.scene.matrix_normal
    assert_allclose(np.kron(part.V.values, part.U.values), C)

    user.enter_cell(P + "U", 0, 0, "9")
    user.click(P + "copy_table")
    whole = cells(user, "whole")
    assert not any(user.sees(P + name) for name in ("table", "explanation", "drawn"))
    unfold(user, "samples")
    assert_array_equal(whole, cells(user))


def test_the_fit_recovers_the_factors_from_draws(start):
    fields = random_fields()
    user, C = start(**fields, panel="fit"), np.kron(fields["V"], fields["U"])
    user.enter(P + "fit_count", "2")
    assert user.text(P + "fit_summary").startswith("Too few samples")
    assert not user.find(P + "use_fit").isEnabled()
    user.enter(P + "fit_count", "20000")
    assert (np.diff(user.find(P + "likelihood").marks[0].points[:, 1]) > -1e-8).all()
    user.click(P + "use_fit")
    assert user.scene.matrix_normal.U.values.trace() == pytest.approx(2)
    assert_allclose(cells(user), C, atol=0.03 * abs(C).max())


def test_the_fit_of_a_loaded_stack(start, monkeypatch, tmp_path):
    user, samples = start(panel="fit"), np.random.default_rng(0).normal(size=(500, 3, 1))
    np.save(path := tmp_path / "runs.npy", samples)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.click(P + "load_samples")
    assert user.text(P + "fit_file") == "runs.npy"
    assert_allclose(cells(user, "fitted"), np.cov(samples[..., 0].T, bias=True))
    np.save(path, samples[0])
    user.click(P + "load_samples")
    assert "runs.npy" in user.text(P + "load_problem")
    user.keys("F5")  # which makes every widget anew
    assert cells(user, "fitted").shape == (3, 3)
    user.click(P + "unload_samples")
    assert cells(user, "fitted").shape == (4, 4)


def test_a_panel_follows_its_title_in_the_tab_order(user):
    unfold(user, "fit")
    user.find(P + "panel.fit").button.setFocus()
    user.keys("Tab")
    assert user.find(P + "fit_count").hasFocus()


@pytest.mark.parametrize(("panel", "name"), [("construction", "empirical"), ("separability", "residual")])
def test_a_short_window_leaves_room_for_the_cells(start, panel, name):
    user = start(panel=panel)
    user.window.resize(1280, 530)
    user.window.stage.settle()
    assert user.window.height() == 530
    assert user.find(P + name).cell_rect(0, 0).height() > 25


def test_normal_entries_that_are_not_jointly_normal(user):
    unfold(user, "joint")
    x, y = cloud_points(user, "joint")[0].T
    assert_array_equal(abs(x), abs(y))
    assert not user.sees(P + "pair")


@pytest.mark.parametrize(("u", "v"), [(0, 1), (1e300, 1e300), (1e-300, 1e-300), (1e308, 1e308), (-1, -1)])
def test_every_panel_copes_with_extreme_variances(start, u, v):
    user = start(field="complex", M=0, U=u, V=v, C=u)
    for panel in ("lines", "construction", "density", "separability", "fit", "samples"):
        unfold(user, panel)
        assert user.scene.matrix_normal.panel == panel
    assert user.text(P + "covariance").startswith("Cov(X₁₁, X₁₁)")
    assert "nan" not in user.text(P + "covariance") + user.text(P + "correlation")


def test_a_determinant_of_one_shows_no_rounding_noise(start):
    user = start(field="complex", U=[[2, 1j], [-1j, 1]], V=np.eye(2), panel="density")
    assert user.text(P + "u_term") == "0"
    user.enter(P + "scale", "3")
    assert user.text(P + "determinant").endswith("= 0")


def test_the_fit_is_coloured_on_the_scale_of_the_theory(start):
    user = start(panel="fit", fit_count=20)
    theory, fitted = (user.find(P + name).state.source.limit("covariance") for name in ("table", "fitted"))
    assert fitted.value == theory.value
    assert user.find("results").verticalScrollBar().value() == 0


def test_the_exported_table_names_its_stacking_and_has_no_selection(start):
    user = start(stacking="rows")
    table = user.find(P + "table")
    assert "Cov(vec Xᵀ) = U⊗V · rows stacked" in texts(table)
    before = ElementTree.tostring(svg(table))
    user.click(table, table.cell_rect(2, 3).center().toPoint())
    user.click_cell(P + "U", 0, 1)
    assert ElementTree.tostring(svg(table)) == before
    assert ElementTree.tostring(svg(table, selection=True)) != before
