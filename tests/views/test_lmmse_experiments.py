"""The LMMSE workspace's experiments, through real gestures."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from gausslab.model.matrix import Matrix
from gausslab.model.matrix_text import parse_number
from gausslab.model.scene import Scene, setting
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.lmmse import LmmseScene
from gausslab.views.lmmse.marks import ShareOutside
from gausslab.views.plot import Cloud, Curve, ErrorBars, Points

CURVES = "lmmse.error_curves"


def open_panel(user, name):
    user.click(user.find("lmmse.panel").buttons[name])


def marks(user, plot, kind):
    return [mark for mark in user.find(plot).marks if isinstance(mark, kind)]


def test_simulated_errors_lie_on_the_trace_of_the_worked_example(open_window):
    user = open_window(Scene("lmmse"))
    open_panel(user, "error")
    assert user.window.document.undo_stack.count() == 0
    assert user.sees("lmmse.no_least_squares")
    line, bars = marks(user, CURVES, Curve)[-1], marks(user, CURVES, ErrorBars)[-1]
    trace = np.log10(1 + 1 / (1 + 10 ** (bars.x / 10)))  # one direction is unobserved, and one has the SNR
    np.testing.assert_allclose(line.points[:, 1], trace, atol=1e-12)
    assert ((bars.low <= trace) & (trace <= bars.high)).sum() >= len(trace) - 3


def test_the_upright_line_sets_the_snr_and_runs_nothing_again(open_window):
    scene = EXAMPLES["lmmse-error"].apply(Scene()).set("lmmse.trials", 200)
    user = open_window(scene)
    points = marks(user, CURVES, Points)[0].points
    user.drag(CURVES, (5, 0), (30, 0), release=False)
    user.keys("Escape")
    user.release(user.find(CURVES).viewport())
    assert user.scene == scene
    user.drag(CURVES, (5, 0), (30, 0))
    assert user.number("lmmse.snr_db") == 30
    assert user.number("lmmse.mse.lmmse") == pytest.approx(user.number("lmmse.mse.least_squares"), rel=0.02)
    np.testing.assert_array_equal(marks(user, CURVES, Points)[0].points, points)
    user.keys("Ctrl+Z")
    assert user.number("lmmse.snr_db") == 5


@pytest.mark.parametrize(("order", "snr_db"), [(4, 6), (16, 13), (64, 20)])
def test_the_unbiased_error_rate_agrees_with_the_closed_form(open_window, order, snr_db):
    part = LmmseScene(panel="symbols", qam_order=order, trials=5000).set("A", Matrix(np.eye(2)))
    user = open_window(Scene("lmmse", lmmse=part.set("snr_db", snr_db)))
    per_part = (1 - order**-0.5) * math.erfc(math.sqrt(1.5 * 10 ** (snr_db / 10) / (order - 1)))
    *_, low, _, high = user.text("lmmse.symbols.unbiased.interval").split()
    assert parse_number(low).real < 1 - (1 - per_part) ** 2 < parse_number(high).real
    assert user.text("lmmse.symbols.unbiased.sinr") == f"SINR = {snr_db} dB"


def test_a_pasted_channel_gives_its_error_rate_at_20_db_in_three_steps(open_window):
    user = open_window(Scene("lmmse").set("lmmse.trials", 2000))
    channel = EXAMPLES["lmmse-qam"].build().A.values
    user.paste("lmmse.A", "\n".join("\t".join(f"{entry:g}" for entry in row) for row in channel))
    open_panel(user, "symbols")
    user.enter("lmmse.snr_db", "20")
    assert user.text("lmmse.symbols.sent") == "8,000 symbols of 16-QAM at 20 dB:"
    noise = (np.abs(channel) ** 2).sum() / 400
    sinr = 1 / (noise * np.linalg.inv(channel.conj().T @ channel).diagonal().real)
    rate = np.mean([1 - (1 - 0.75 * math.erfc(math.sqrt(ratio / 10))) ** 2 for ratio in sinr])
    assert user.number("lmmse.symbols.zero_forcing.error_rate") == pytest.approx(rate, abs=0.01)
    assert marks(user, "lmmse.symbols.unbiased", Cloud)[0].draws.count == 8000


def test_the_seed_fixes_the_experiment(open_window):
    user = open_window(Scene("lmmse", lmmse=LmmseScene(panel="symbols", trials=500)))
    assert user.find("lmmse.symbols.zero_forcing").stale
    samples = []
    for seed in ("1", "2", "1"):
        user.enter("seed", seed)
        samples.append(marks(user, "lmmse.symbols.lmmse", Cloud)[0].draws.z.tobytes())
    assert samples[0] == samples[2] != samples[1]


@pytest.mark.parametrize(("panel", "plot"), [("error", CURVES), ("symbols", "lmmse.symbols.unbiased")])
def test_a_long_experiment_can_be_cancelled_and_stops_when_it_is_left(open_window, panel, plot):
    user = open_window(Scene("lmmse").set("lmmse.trials", 10_000_000))
    window = user.window

    def turn_to(name):
        window.document.navigate(setting("lmmse.panel", name))
        QApplication.processEvents()

    turn_to(panel)
    assert window.background.running
    turn_to("estimate")
    assert not window.background.running
    turn_to(panel)
    window.background.cancel()
    user.settle()
    assert "Cancelled" in user.find(plot).stale
    user.enter("lmmse.trials", "100")
    assert not user.find(plot).stale


@pytest.mark.parametrize(("panel", "plot"), [("error", CURVES), ("symbols", "lmmse.error_rates")])
@pytest.mark.parametrize("field", ["real", "complex"])
def test_extreme_variances_give_a_picture_or_a_reason(open_window, panel, plot, field):
    part = LmmseScene(panel=panel, trials=100).set("A", Matrix([[1, 2], [3, 1]])).set("field", field)
    user = open_window(Scene("lmmse", lmmse=part))
    for prior, noise in ((0, 1), (1, 0), (1e300, 1e300), (1e-300, 1e-300), (1e-300, 1e300), (1, -1)):
        extreme = replace(part, prior_cov=Matrix(prior * np.eye(2)), noise_cov=Matrix(noise * np.eye(2)))
        user.window.document.navigate(setting("lmmse", extreme))
        user.settle()
        if prior == noise:
            assert not user.find(plot).stale
        elif min(prior, noise) <= 0:
            assert user.find(plot).stale


def receive_a_3gpp_channel(open_window, level=None):
    scene = EXAMPLES["matrix-normal-channel"].apply(Scene()).set("lmmse.trials", 1000)
    user = open_window(scene.set("matrix_normal.channel", level) if level else scene)
    user.click("matrix_normal.send")
    user.enter("lmmse.snr_db", "20")
    open_panel(user, "symbols")
    return user


def test_the_3gpp_example_ends_on_a_clear_constellation(open_window):
    user = receive_a_3gpp_channel(open_window)
    assert user.number("lmmse.symbols.unbiased.error_rate").real < 0.05
    assert f"is {np.linalg.cond(user.scene.lmmse.A.values):.2g}," in user.text("lmmse.symbols.channel")
    assert not any(map(user.sees, ("lmmse.y", "samples")))
    user.enter("seed", "3")
    assert user.scene.seed == 3


def test_a_correlated_channel_says_why_it_fails(open_window):
    user = receive_a_3gpp_channel(open_window, "medium")
    part, said = user.scene.lmmse, user.text("lmmse.symbols.channel")
    strengths = np.linalg.svd(part.A.values)[1]
    assert f"nearly singular (condition number {strengths[0] / strengths[-1]:,.0f})" in said
    assert f"in {(strengths**2 > part.noise_cov.values[0, 0].real).sum()} of its 4" in said
    name = "lmmse.symbols.zero_forcing"
    assert marks(user, name, ShareOutside)[0].share(user.find(name).mapping.bounds) > 0.9


@pytest.mark.parametrize(
    ("A", "snr_db", "reason"), [([[1, 1j]], 30, "rank 1, too low"), (np.eye(2), -5, "SNR is too low")]
)
def test_other_poor_channels_are_explained(open_window, A, snr_db, reason):
    part = LmmseScene(panel="symbols", trials=100).set("A", Matrix(A)).set("snr_db", snr_db)
    assert reason in open_window(Scene("lmmse", lmmse=part)).text("lmmse.symbols.channel")
