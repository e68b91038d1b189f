"""Unsaved work, kept on disk in case the program ends without asking.

Each window has a slot of its own, and holds its lock. A slot whose lock can be taken has lost its window.
"""

import contextlib
import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from ..model.errors import Cancelled, InputError
from ..model.language import tr
from ..model.scene import Scene
from .atomic import write_atomically
from .preferences import home


class Slot:
    """A scene file, the name of the file that it was opened from, and a lock on both."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._origin_file = file.with_suffix(".origin")
        self._lock = QLockFile(str(file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is

    @property
    def origin(self) -> Path | None:
        with contextlib.suppress(OSError):
            if name := self._origin_file.read_bytes():
                return Path(os.fsdecode(name))
        return None

    @property
    def written(self) -> datetime:
        return datetime.fromtimestamp(self.file.stat().st_mtime)

    def take(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def remove(self) -> None:
        """Delete the files, with any that a crash left half written."""
        for file in (self.file, self._origin_file, *self.file.parent.glob(f".{self.file.stem}.*.tmp")):
            with contextlib.suppress(OSError):
                file.unlink()
        self.release()

    def name_origin(self, origin: Path | None) -> None:
        if origin != self.origin:
            write_atomically(self._origin_file, os.fsencode(origin or ""))


def abandoned_slots() -> Iterator[Slot]:
    """Slots that no running window owns, the newest first. Each is locked when it is yielded."""
    for file in sorted((home() / "recovery").glob("*.gauss"), reverse=True):
        if (slot := Slot(file)).take():
            if file.exists():
                yield slot
            else:  # its window closed just now
                slot.release()


class Recovery(QObject):
    """Writes and deletes one window's slot, in order, off the GUI thread."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._slot = Slot(home() / "recovery" / f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(6).hex()}.gauss")
        self._worker = ThreadPoolExecutor(1)
        self._pending: Future[None] | None = None
        self._kept: tuple[Scene, Path | None] | None = None
        self._warned = False

    def adopt(self, slot: Slot, scene: Scene) -> None:
        """Go on in a recovered slot, so that its work is at no moment without a copy."""
        self.discard()
        self.wait()
        self._slot, self._kept = slot, (scene, slot.origin)

    def keep(self, scene: Scene, origin: Path | None) -> None:
        if self._kept != (scene, origin):
            self._kept = scene, origin
            if self._pending:
                self._pending.cancel()  # only if it has not begun, so that steady editing starves no write
            self._pending = self._worker.submit(self._write, scene, origin)

    def discard(self) -> None:
        if self._kept:
            self._kept = None
            self._pending = None
            self._worker.submit(self._slot.remove)

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()

    def _write(self, scene: Scene, origin: Path | None) -> None:
        from .scene_files import write_scene

        try:
            self._slot.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._slot.take()
            self._slot.name_origin(origin)
            write_scene(self._slot.file, scene, self._still_wanted)
            self._warned = False
        except Cancelled:
            pass
        except (InputError, OSError) as error:
            if not self._warned:
                self._warned = True
                self.failed.emit(
                    tr("No recovery copy could be kept, so save your work. {cause}", cause=error)
                )

    def _still_wanted(self, fraction: float) -> None:
        if self._kept is None:
            raise Cancelled
