import threading

import pytest

from gausslab.model.errors import InputError
from gausslab.views.background import Background, Job
from gausslab.views.lane import Lane


@pytest.fixture
def background(qapp):
    return Background(qapp)


def held(gate, value):
    def work(progress):
        while not gate.wait(0.001):
            progress(0.5)
        if isinstance(value, Exception):
            raise value
        return value

    return work


def test_a_stale_result_is_dropped(background):
    job, gate = Job(background, "Work"), threading.Event()
    assert job.result("old", held(threading.Event(), 1)) is None
    assert job.result("new", held(gate, 2)) is None
    gate.set()
    background.wait()
    assert job.result("new", None) == 2


def test_cancelled_work_waits_to_be_resumed(user, qtbot):
    background, gate = user.window.background, threading.Event()
    job = Job(background, "Work")
    job.result("key", held(gate, 1))
    qtbot.waitUntil(lambda: user.sees("progress") and user.find("progress").value() == 50)
    user.find("cancel").click()
    gate.set()
    assert job.result("key", held(gate, 1)) is None
    assert user.text("cancel") == "Resume"
    user.click("cancel")
    assert job.result("key", held(gate, 1), inline=True) == 1


def test_a_command_gets_its_result_or_its_reason(background):
    gate, heard = threading.Event(), []
    Job(background, "Work").once(held(gate, 1), heard.append)
    Job(background, "Work").once(held(gate, InputError("no")), heard.append, failed=heard.append)
    assert heard == []
    gate.set()
    background.wait()
    assert sorted(map(str, heard)) == ["1", "no"]


def test_a_lane_keeps_its_order_and_leaves_no_thread():
    lane, gate, done = Lane(), threading.Event(), []
    first = lane.submit(lambda: gate.wait() and threading.current_thread())
    futures = [lane.submit(done.append, k) for k in range(4)]
    failing = lane.submit(int, "x")
    assert futures[1].cancel()
    gate.set()
    assert isinstance(failing.exception(), ValueError)
    first.result().join(20)
    assert not first.result().is_alive()
    assert done == [0, 2, 3]
    assert lane.submit(int, "7").result() == 7


def test_within_a_gesture_begun_work_is_finished_and_stands_in(background):
    job, drag, gates = Job(background, "Work"), object(), [threading.Event() for _ in range(4)]

    def ask(key, gesture):
        return job.result(key, held(gates[key], key), gesture=gesture)

    assert ask(0, drag) is ask(1, drag) is None
    gates[0].set()
    background.wait()
    assert ask(2, drag) == 0
    gates[2].set()
    background.wait()
    assert ask(3, object()) is None  # another gesture may have another scene
    gates[3].set()
    background.wait()
    assert ask(3, None) == 3
