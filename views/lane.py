"""Work done in order, away from the GUI thread."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


class Lane(Executor):
    """Like a pool of one thread, but the thread ends whenever it has nothing to do.

    A window has dozens of jobs, and each idle thread would keep its stack and its heap.
    """

    def __init__(self) -> None:
        self._queue: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._lock = threading.Lock()
        self._is_running = False

    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            self._queue.append((future, partial(work, *arguments, **options)))
            if not self._is_running:
                threading.Thread(target=self._drain).start()
                self._is_running = True
        return future

    def _drain(self) -> None:
        while True:
            with self._lock:
                self._is_running = bool(self._queue)
                if not self._is_running:
                    return
                future, work = self._queue.popleft()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)
