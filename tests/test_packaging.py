import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = "app", "model", "views"


@pytest.fixture(scope="module")
def tracked():
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    listing = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True, check=True)
    return [name for name in listing.stdout.split("\0") if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def wheel(tracked, tmp_path_factory):
    """Built from a copy with no symlinks, as Git on Windows would leave it."""
    source = tmp_path_factory.mktemp("source")
    for name in tracked:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"],
        cwd=source,
        capture_output=True,
        check=True,
    )
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as archive:
        yield archive


def test_the_wheel_holds_every_source_file_and_claims_one_name(wheel, tracked):
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    sources = {f"gausslab/{name}" for name in tracked if name.split("/")[0] in FOLDERS}
    assert packed == sources | {"gausslab/__init__.py", "gausslab/py.typed"}


def test_the_installed_window_opens_beside_a_users_own_model(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    for name in FOLDERS:
        (tmp_path / f"{name}.py").write_text("MINE = True")
    program = """
import model, gausslab.app
from gausslab.model import Gaussian
window = gausslab.app.show(Gaussian(10, 1), Gaussian(20, 4), block=False)
print(model.MINE, window.isVisible(), window.findChild(object, "fusion.mean").text(), gausslab.app.__file__)
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.stdout.startswith(f"True True 12 {tmp_path / 'site'}"), done.stderr
