"""Work that may be too long for the GUI thread.

Workers touch no Qt object: the GUI thread polls them, and only while any is running.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QObject, QTimer, Signal

from ..model.errors import Cancelled, InputError
from ..model.language import tr
from ..model.progress import Progress, no_progress
from .lane import Lane

T = TypeVar("T")
_PATIENCE = 0.02  # seconds that a frame, or a command, waits for results: quick work never flickers
_HEAD_START = 0.04  # seconds; a frame takes twice as long while it shares the interpreter
_under_way: dict[Future[Any], bool] = {}  # all the process's unfinished work, and whether it writes a file


def finish_writing() -> bool:
    """Wait for the files that are being saved, and say whether other work is still under way."""
    wait([future for future, writes in _under_way.copy().items() if writes])
    return not all(future.done() for future in _under_way.copy())


class _Run(Generic[T]):
    def __init__(self, key: Hashable, gesture: object) -> None:
        self.key, self.gesture = key, gesture
        self.fraction = 0.0
        self.stopped = False
        self.future: Future[T] = Future()

    def perform(self, work: Callable[[Progress], T], delay: float) -> T:
        if delay:
            time.sleep(delay)
            self.report(0.0)
        return work(self.report)

    def report(self, fraction: float) -> None:
        if self.stopped:
            raise Cancelled
        self.fraction = fraction

    def stop(self) -> None:
        self.stopped = True
        self.future.cancel()


class Job(Generic[T]):
    """One recurring piece of work. `draw` asks for its result, and is called again when that is ready.

    If it `writes` a file, it outlives its window, and the program does not exit before it has ended.
    """

    def __init__(
        self, background: "Background", label: str, *, writes: bool = False, worker: Executor | None = None
    ) -> None:
        self.label = label
        self.writes = writes
        self._background = background
        self._worker = worker or Lane()
        self._run: _Run[T] | None = None
        self._asked = False
        self.deliver: Callable[[], None] | None = None

    def result(
        self,
        key: Hashable,
        work: Callable[[Progress], T],
        *,
        inline: bool = False,
        slow: bool = False,
        gesture: object = None,
    ) -> T | None:
        """What `work` returned for `key`, or None while it runs or after the user cancelled it.

        A new key drops the work for the old one. What `work` raised is raised here.
        With `inline`, the work is known to be quick and is done at once. With `slow`, it is known to be
        long: nobody waits for it, and it lets this frame be painted first.

        Within one `gesture` keys come faster than results, so work that has begun is finished, and its result
        stands in for the next. The picture then trails the pointer, where it would otherwise stand still.
        """
        self._asked, last, trailing = True, self._run, None
        if gesture is not None and last and last.gesture is gesture and last.key != key and not last.stopped:
            if self in self._background.running:
                return None
            trailing = None if last.future.exception() else last.future.result()
        if last is None or last.key != key:
            self.forget()
            run = _Run[T](key, gesture)
            if inline:
                run.future.set_result(work(no_progress))
            else:
                run.future = self._worker.submit(run.perform, work, _HEAD_START if slow else 0)
                _under_way[run.future] = self.writes
                run.future.add_done_callback(_under_way.pop)
                if slow or wait([run.future], self._background.patience).not_done:
                    self._background.watch(self)
            self._run = last = run
        if last.stopped or self in self._background.running:
            return trailing
        return last.future.result()

    def once(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[str], object] | None = None,
        inline: bool = False,
        slow: bool = False,
    ) -> None:
        """Do `work` for a command: `done` gets its result, or `failed` its InputError's message."""
        key = object()

        def deliver() -> None:
            try:
                value = self.result(key, work, inline=inline, slow=slow)
            except InputError as error:
                self.forget()
                (failed or self._background.failed.emit)(str(error))
                return
            if self in self._background.running:
                self.deliver = deliver
            else:
                self.forget()
                done(cast(T, value))

        deliver()

    @property
    def fraction(self) -> float:
        return self._run.fraction if self._run else 0.0

    @property
    def busy(self) -> bool:
        return self._run is not None and not self._run.stopped and not self._run.future.done()

    @property
    def cancelled(self) -> bool:
        return self._run is not None and self._run.stopped

    @property
    def status(self) -> str:
        """Why there is no result yet."""
        return tr("Cancelled. Resume it in the status bar.") if self.cancelled else f"{self.label}…"

    def cancel(self) -> None:
        if self._run is not None:
            self._run.stop()

    def drop_if_unwanted(self) -> None:
        """Drop unfinished work that nobody has asked about since the last call."""
        if not (self._asked or self.deliver) and (self.busy or self.cancelled):
            self.forget()
        self._asked = False

    def forget(self) -> None:
        """Stop, and drop the result."""
        self.cancel()
        self._run = self.deliver = None
        self._background.release(self)


class Background(QObject):
    """The running jobs of one window."""

    changed = Signal()  # progress was made, or a job began or ended
    finished = Signal()  # there is something new to draw
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job[Any]] = []
        self.stopped: list[Job[Any]] = []  # cancelled by the user, who may resume them
        self._frame_began: float | None = None
        self._copying = Job[Any](self, "")
        self._poll = QTimer(self, interval=20)
        self._poll.timeout.connect(self._collect)

    @contextmanager
    def frame(self) -> Iterator[None]:
        """All the jobs that are asked within this share one short wait."""
        self._frame_began = time.monotonic()
        try:
            yield
        finally:
            self._frame_began = None

    @property
    def patience(self) -> float:
        spent = 0.0 if self._frame_began is None else time.monotonic() - self._frame_began
        return max(_PATIENCE - spent, 0.0)

    @property
    def copying(self) -> Job[Any]:
        """The one job that fills the clipboard, so that an earlier copy can never land after a later one."""
        self._copying.label = tr("Copying")
        return self._copying

    def watch(self, job: Job[T]) -> None:
        self.running.append(job)
        self._poll.start()

    def release(self, job: Job[T]) -> None:
        for jobs in (self.running, self.stopped):
            if job in jobs:
                jobs.remove(job)
                self.changed.emit()

    def cancel(self) -> None:
        for job in list(self.running):
            if job.deliver:
                job.forget()
            else:
                job.cancel()
                self.stopped.append(job)
        self._collect()

    def close(self) -> None:
        """Stop all but the writing of files, and report nothing more."""
        self.running = [job for job in self.running if not job.writes]
        self.cancel()

    @property
    def is_drawing(self) -> bool:
        """Whether the workspace still lacks a result."""
        return any(not job.deliver for job in self.running + self.stopped)

    def drop_commands(self) -> None:
        """A slow paste that was meant for one scene must not land in the next."""
        for job in list(self.running):
            if job.deliver and not job.writes and job is not self._copying:
                job.forget()

    def resume(self) -> None:
        for job in list(self.stopped):
            job.forget()
        self.changed.emit()
        self.finished.emit()

    def wait(self) -> None:
        """Block until nothing is running, as an export with no window must."""
        while self.running:
            time.sleep(0.002)
            self._collect()

    def _collect(self) -> None:
        ended = [job for job in self.running if not job.busy]
        self.running = [job for job in self.running if job not in ended]
        if not self.running:
            self._poll.stop()
        self.changed.emit()
        for job in ended:
            if job.deliver:
                job.deliver()
        if ended:
            self.finished.emit()
