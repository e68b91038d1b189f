"""One gesture after another, and the checks between them."""

import gc
import time
import traceback
from collections import Counter, deque
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from PySide6.QtCore import QAbstractAnimation, QEvent, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox, QWidget
from shiboken6 import isValid

from gausslab.app import document
from gausslab.model.scene import Scene
from gausslab.views import background
from gausslab.views.controls import NumberField, Slider, slider
from gausslab.views.table import HeatTable

from . import commands, dialogs, moves  # noqa: F401 (commands fills the repertoire)
from .faults import reporting_to
from .hands import Hands
from .oracle import check_screen
from .repertoire import FREE, HOLDING
from .twin import check_against_twin

_SECONDS_PER_STEP = 0.4
_TWIN_EVERY = 40
_BORED_SECONDS = 3


@dataclass(frozen=True)
class Fault:
    seed: int
    step: int
    gestures: tuple[str, ...]
    text: str

    def __str__(self):
        return "\n".join((f"Seed {self.seed}, step {self.step}, after:", *self.gestures, self.text))


class Walk:
    """Use it in a `with` block, which collects `faults`. Files go to `folder`.

    A share `hurry` of the gestures does not wait for background work before the next one. That finds
    races, at the price that the seed no longer decides everything.
    """

    def __init__(self, user, seed, folder, *, hurry=0.0):
        self.user, self.window, self.hands = user, user.window, Hands(user.window)
        self.random = Random()
        self.steps, self.counts, self.faults = 0, Counter(), []
        self._seed, self._folder, self._hurry = seed, folder, hurry
        self._recent = deque(maxlen=12)
        self._visible = []
        self._answering = QTimer(interval=5)
        self._answering.timeout.connect(self._answer)
        self._exits = ExitStack()

    def __enter__(self):
        clock = SimpleNamespace(monotonic=lambda: self.steps * _SECONDS_PER_STEP)
        for module in document, slider:  # so that merged undo steps and sweeps repeat exactly
            self._exits.enter_context(patch.object(module, "time", clock))
        self._exits.enter_context(reporting_to(self._report))
        self._exits.callback(self._answering.stop)
        self._answering.start()
        self._look()
        return self

    def __exit__(self, *_):
        with self._exits:
            self._let_go()

    def _let_go(self):
        if self.hands.holding:
            self.hands.release()
        self.hands.keys("Esc")

    def pick(self, *kinds):
        """A visible, enabled widget of one of these kinds, or None."""
        found = [widget for widget in self._visible if isinstance(widget, kinds) and widget.isEnabled()]
        return self.random.choice(found) if found else None

    def step(self):
        self.steps += 1
        self.random.seed(f"{self._seed} {self.steps}")
        try:
            if self.random.random() < self._hurry:
                with patch.object(background, "_PATIENCE", 0):
                    self._act()
                    QApplication.processEvents()
                    self._dismiss()
                self._look()
            else:
                self._act()
                self.settle()
                self._look()
                self._check()
        except Exception as error:
            self._report("".join(traceback.format_exception(error, limit=-12)))
            self._look()

    def settle(self):
        self._wait()
        if self._dismiss() | self._skip_time():
            self._wait()

    def rest(self):
        """A new scene, an empty clipboard and a long lull, after which memory should be as it was."""
        self._let_go()
        self.window.leave_lesson()
        self.window.files.keeper.start_from(Scene(), None)
        QApplication.clipboard().clear()
        self.settle()
        self._look()
        gc.collect()
        while self.window.stage.do_chore():
            self._look()

    def _wait(self):
        """Work that takes too long is cancelled."""
        bored = time.monotonic() + _BORED_SECONDS
        background, idle_rounds = self.window.background, 0
        while idle_rounds < 2:  # a new layout may ask for more
            QApplication.processEvents()
            idle_rounds = 0 if background.running or self.window.stage.is_behind else idle_rounds + 1
            if not idle_rounds and time.monotonic() > bored:
                assert time.monotonic() < bored + 10 * _BORED_SECONDS, "the window never falls idle"
                self._stop_sweeps()
                background.cancel()
            elif any(job.busy for job in background.running):
                time.sleep(0.002)
            else:
                background.wait()

    def _stop_sweeps(self):
        """A sweep asks for new work on every frame, so the window would never fall idle."""
        for each in self.window.findChildren(Slider):
            if each._timer.isActive():
                each.abandon()

    def _act(self):
        weights = HOLDING if self.hands.holding else FREE
        if not self.hands.holding and self._is_typing_or_sweeping() and self.random.random() < 0.5:
            weights = HOLDING | {moves.drag: 0, moves.release: 0}
        self._recent.append(f"{self.steps:7} ")
        done = None
        while done is None:
            [gesture] = self.random.choices(list(weights), list(weights.values()))
            self._recent[-1] = f"{self.steps:7} {gesture.__name__} "
            done = gesture(self)
        self._recent[-1] += done
        self.counts[gesture.__name__] += 1

    def _is_typing_or_sweeping(self):
        focused = QApplication.focusWidget()
        box = focused.lineEdit() if isinstance(focused, QSpinBox) else focused
        return (isinstance(box, QLineEdit) and box.isModified()) or self.window.document.previewing

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.objectName() not in ("complaint", "export_progress"):
            if self.hands.holding:
                self.hands.release()
            self._recent[-1] += f" [{dialog.windowTitle()}]"
            dialogs.answer_dialog(dialog, self.random, self._folder)

    def _dismiss(self):
        if answer := dialogs.answer_popup(self.random):
            self._recent[-1] += f" [{answer}]"
        dialogs.close_notices(self.window)
        self.hands.come_back()
        return bool(answer)

    def _skip_time(self):
        """Ends the animations, and moves each sweep on. Says whether there were any."""
        alive = [
            widget for widget in self._visible if isinstance(widget, HeatTable | Slider) and isValid(widget)
        ]
        glides = [each._glide for each in alive if isinstance(each, HeatTable)]
        animations = [glide for glide in glides if glide.state() == QAbstractAnimation.State.Running]
        for animation in animations:
            animation.setCurrentTime(animation.duration())
        sweeps = [each._timer for each in alive if isinstance(each, Slider) and each._timer.isActive()]
        for timer in sweeps:
            timer.timeout.emit()
        return bool(animations or sweeps)

    def _look(self):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._visible = [widget for widget in self.window.findChildren(QWidget) if widget.isVisible()]

    def _check(self):
        edits, stopped = self.window.document, self.window.background.stopped
        if edits.previewing:
            is_typing = isinstance(QApplication.focusWidget(), NumberField)
            is_sweeping = any(widget.held for widget in self._visible if isinstance(widget, Slider))
            assert self.hands.holding or is_typing or is_sweeping, "a preview has outlived its gesture"
        if not (edits.previewing and stopped):  # mid-gesture, the last results stay until there are new ones
            check_screen(self.window, self._visible)
        is_pointing = any(widget.hovered for widget in self._visible if isinstance(widget, HeatTable))
        if self.steps % _TWIN_EVERY == 0 and not (edits.previewing or stopped or is_pointing):
            check_against_twin(self.window)

    def _report(self, text):
        self.faults.append(Fault(self._seed, self.steps, tuple(self._recent), text))
