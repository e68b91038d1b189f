import os
import shutil
import subprocess
import sys
import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QMenu, QPushButton, QSpinBox
from scipy.ndimage import gaussian_filter

from gausslab.app.appearance import appearance
from gausslab.app.cli import main
from gausslab.app.lessons import BUILT_IN
from gausslab.app.scene_files import write_scene
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene, setting
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.from_objects import examining
from gausslab.views.background import finish_writing
from gausslab.views.composition import Composition
from gausslab.views.rendering import PAINTER, Options, encoded
from gausslab.views.table import HeatTable
from tests.dialogs import answering, pick, press
from tests.gestures import pixels

LABELS = "<b>x</b>", "=1+1", "a_b%", "&amp;\x01"


def other_program(name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    return subprocess.run([name, *arguments], check=True, capture_output=True).stdout


def rasterised(path, width, height):
    if path.suffix == ".svg":
        data = other_program("rsvg-convert", "-w", str(2 * width), "-h", str(2 * height), path)
    else:
        data = other_program("pdftoppm", "-png", "-r", "192", path)
    image = QImage.fromData(data).copy(0, 0, 2 * width, 2 * height)
    return pixels(image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation))


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
@pytest.mark.parametrize("example", ["fusion-ellipses", "matrix-normal-complex"])
def test_another_program_draws_what_the_screen_shows(open_window, tmp_path, example, suffix):
    user = open_window(EXAMPLES[example].apply(Scene(samples=100_000)))
    workspace = user.window.stage.workspace
    figure = workspace.figures(workspace.picture_area)[0]
    figure.zoom(1.6)  # so that there is something to clip
    user.settle()
    if isinstance(figure, HeatTable):  # otherwise its export has a title, and no selection
        figure.set_title("")
    picture = Composition("", [figure], selection=True)
    (path := tmp_path / f"figure{suffix}").write_bytes(encoded(picture, Options(*picture.size, 96), suffix))
    difference = gaussian_filter((rasterised(path, *picture.size) - pixels(figure)).astype(float), (3, 3, 0))
    assert abs(difference).mean() < 1.5
    assert abs(difference).max() < 60  # the rings round handles are left out on purpose


def test_labels_stay_plain_text(qapp, tmp_path):
    write_scene(scene := tmp_path / "s.gauss", examining(Scene(), Matrix(np.eye(4), LABELS)))
    for name in ("f.svg", "f.pdf"):
        assert main(["export", str(scene), "-o", str(tmp_path / name)]) == 0
    assert {*LABELS[:3], "&amp; "} <= set(svg_texts(tmp_path / "f.svg"))
    text = other_program("pdftotext", tmp_path / "f.pdf", "-").decode()
    assert all(label in text for label in LABELS[:3])


def test_the_command_needs_no_display_and_is_quiet(tmp_path):
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [
        sys.executable,
        "main.py",
        "export",
        "fusion-scalar",
        "-o",
        tmp_path / "f.png",
        "--size",
        "640x480",
    ]
    done = subprocess.run(command, env=bare, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert pixels(QImage(str(tmp_path / "f.png"))).shape == (480, 640, 3)


def test_examples_are_listed_name_first(capsys):
    assert main(["examples"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [*EXAMPLES, *BUILT_IN]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fusion-scaler -o f.png", "Did you mean fusion-scalar"),
        ("fusion-scalar -o f.jpg", ".png .svg .pdf"),
        ("fusion-scalar -o f.png --size 4000x4000 --dpi 600", "too large"),
        ("fusion-scalar -o f.png --workspace x", "must be one of"),
        ("bad.gauss -o f.png", "σ₁²"),
        ("bad.gauss -o f.png --workspace lmmse", "Σ₂"),
        ("bad.gauss -o f.png --workspace matrix-normal", "V is not"),
    ],
)
def test_the_command_refuses(qapp, tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    scene = Scene()
    for path in ("fusion.factors.0.cov", "lmmse.noise_cov", "matrix_normal.V"):
        scene = scene.set(path, Matrix(-1))
    write_scene(tmp_path / "bad.gauss", scene)
    assert main(["export", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert os.listdir() == ["bad.gauss"]


def test_one_plot_from_its_menu_is_light_on_a_dark_screen(user, tmp_path):
    def choose(dialog):
        dialog.findChild(QSpinBox, "export.width").setValue(1000)
        dialog.findChild(QSpinBox, "export.dpi").setValue(1200)
        assert not dialog.findChild(QPushButton, "export.save").isEnabled()
        for name, value in (("width", 127), ("height", 254), ("dpi", 192)):
            dialog.findChild(QSpinBox, f"export.{name}").setValue(value)
        assert dialog.findChild(QComboBox, "export.what").currentText() == plot.accessibleName()
        press("export.save")(dialog)

    appearance().choose_colours("dark")
    plot, at = user.find("densities"), QPoint(100, 50)
    QApplication.sendEvent(
        plot.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, plot.mapToGlobal(at))
    )
    menu = user.find("figure_menu", QMenu)
    menu.hide()
    with answering(choose, pick(tmp_path / "f")):
        menu.actions()[1].trigger()
    user.settle()
    image = pixels(QImage(str(tmp_path / "f.png")))
    assert image.shape == (1920, 960, 3)
    assert np.median(image) == 255


def test_the_preview_follows_the_options(user, qtbot):
    def look(dialog):
        preview = dialog.findChild(QLabel, "export.preview")
        qtbot.waitUntil(lambda: not preview.pixmap().isNull())
        assert np.median(pixels(preview.pixmap().toImage())) > 200
        dialog.findChild(QComboBox, "export.colours").setCurrentText("Dark")
        qtbot.waitUntil(lambda: bool(np.median(pixels(preview.pixmap().toImage())) < 60))

    with answering(look):
        user.keys("Ctrl+E")


def test_a_figure_of_invalid_inputs_says_so(open_window, tmp_path):
    user = open_window(Scene().set("fusion.factors.0.cov", Matrix(-1)))
    with answering(press("export.save"), pick(tmp_path / "f.svg")):
        user.keys("Ctrl+E")
    texts = svg_texts(tmp_path / "f.svg")
    assert "Gaussian 2" in texts
    assert any("σ₁²" in text for text in texts)


@pytest.mark.parametrize("name", ["f.png", "f.svg", "f.pdf"])
def test_an_export_leaves_the_window_free_and_can_be_cancelled(user, tmp_path, name):
    PAINTER.submit((gate := threading.Event()).wait, 20)
    with answering(press("export.save"), pick(tmp_path / name)):
        user.window.findChild(QAction, "export").trigger()
    QApplication.processEvents()
    while not user.sees("cancel"):
        QApplication.processEvents()
    user.click("cancel")
    gate.set()
    PAINTER.submit(int).result()
    assert not (tmp_path / name).exists()


def test_an_export_shows_the_scene_as_it_was_and_outlives_its_window(user, tmp_path):
    PAINTER.submit((gate := threading.Event()).wait, 20)
    with answering(press("export.save"), pick(tmp_path / "f.svg")):
        user.window.findChild(QAction, "export").trigger()
    user.window.document.navigate(setting("fusion.factors.0.cov", Matrix(7)))
    user.window.stage.draw()
    user.window.close()
    gate.set()
    finish_writing()
    assert "Precisions add: 1/σ² = 1/1 + 1/4, so σ² = 0.8" in "".join(svg_texts(tmp_path / "f.svg"))


@pytest.mark.parametrize(("then", "has_image"), [("step.next", True), ("copy_python", False)])
def test_a_copy_outlives_its_step_but_not_a_later_copy(user, then, has_image):
    user.choose("lesson-product")
    QApplication.clipboard().setText("old")
    PAINTER.submit((gate := threading.Event()).wait, 20)
    for command in ("copy_figure", then):
        user.window.findChild(QAction, command).trigger()
    gate.set()
    user.settle()
    assert QApplication.clipboard().mimeData().hasImage() == has_image
    assert ("gausslab" in QApplication.clipboard().text()) != has_image
