"""Writing a file from the window, which goes on answering meanwhile."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ..model.language import tr
from ..model.progress import Progress
from ..views.background import Background, Job
from ..views.edits import Edits
from .dialogs import complain


def save_in_background(
    parent: QWidget,
    edits: Edits,
    background: Background,
    path: Path,
    write: Callable[[Progress], None],
    worker: Executor | None = None,
) -> None:
    Job[None](background, tr("Saving {file}", file=path.name), writes=True, worker=worker).once(
        write,
        lambda _: edits.notify(tr("Saved {file}.", file=path.name)),
        failed=partial(complain, parent),
        slow=True,
    )
