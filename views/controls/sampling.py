"""The sample count and the seed, which every cloud obeys."""

from PySide6.QtWidgets import QWidget

from ...model.language import tr
from ...model.scene.scene import MAX_SAMPLES, MAX_SEED
from ..parts import Column, Row, Text, detail
from ..workspace import Workspace
from .choices import Stepper


def with_seed(owner: Workspace, title: str, count: Stepper) -> QWidget:
    """`count` under its `title`, and then the seed."""
    seed = Stepper(owner, "seed", tr("Seed of the random draws"), 0, MAX_SEED)
    rows = (title, count), (tr("Seed"), seed)
    return detail(Column(*(Row(Text(name, ink="muted"), None, box) for name, box in rows)))


def sampling_controls(owner: Workspace) -> QWidget:
    count = Stepper(owner, "samples", tr("Samples in each cloud"), 0, MAX_SAMPLES, by_ratio=True)
    return with_seed(owner, tr("Samples"), count)
