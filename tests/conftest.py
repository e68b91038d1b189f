import os
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow the tests' small matrices


@pytest.fixture(scope="session")
def shared_data():
    """Published matrices, which belong to others and so stay outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the published matrices are not beside the checkout")
    return folder
