import subprocess
import sys
from pathlib import Path

_PROGRAM = """
import sys, threading, time
from pathlib import Path
from gausslab.app import cli, event_loop
from gausslab.views.background import Job

def close_while_busy():
    [window] = event_loop.open_windows()
    def save(_):
        time.sleep(0.5)
        Path(sys.argv[1]).write_text("saved")
    Job(window.background, "").result(0, lambda _: threading.Event().wait())
    Job(window.background, "", writes=True).once(save, print)
    window.close()

event_loop.run_event_loop = close_while_busy
sys.exit(cli.main([]))
"""


def test_exit_waits_for_a_file_but_not_for_a_calculation(tmp_path):
    file, root = tmp_path / "file", Path(__file__).resolve().parents[2]
    done = subprocess.run([sys.executable, "-c", _PROGRAM, file], cwd=root, capture_output=True, timeout=30)
    assert done.returncode == 0, done.stderr
    assert file.read_text() == "saved"
