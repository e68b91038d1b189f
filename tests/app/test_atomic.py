import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from gausslab.app.atomic import write_atomically
from gausslab.model.errors import InputError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links or limits")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "talk.gauss"
    path.write_bytes(b"old")
    return path


def save_in_child(path, set_up):
    """Save a megabyte in another process, after `set_up`, and return what it printed."""
    script = f"""
import os, resource, signal, sys
from gausslab.app.atomic import write_atomically
{set_up}
try:
    write_atomically(sys.argv[1], b"new" * 350_000)
except ValueError as error:
    print(error)
"""
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, "-c", script, path], cwd=root, capture_output=True, text=True)


def test_replaces_and_creates_without_litter(saved):
    write_atomically(saved, b"new")
    write_atomically(saved.with_name("x" * 250), b"long")
    assert sorted(path.read_bytes() for path in saved.parent.iterdir()) == [b"long", b"new"]


@posix_only
def test_keeps_permissions_and_links(saved):
    saved.chmod(0o660)
    link = saved.with_name("link")
    link.symlink_to(saved)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (saved.read_bytes(), stat.S_IMODE(saved.stat().st_mode)) == (b"new", 0o660)


def test_refuses_a_read_only_file(saved):
    saved.chmod(0o444)
    with pytest.raises(InputError, match=r"talk\.gauss.*read-only"):
        write_atomically(saved, b"new")
    assert saved.read_bytes() == b"old"


@pytest.mark.parametrize("name", ["missing/talk.gauss", "."])
def test_names_a_path_that_cannot_be_a_file(tmp_path, name):
    with pytest.raises(InputError, match="could not be saved"):
        write_atomically(tmp_path / name, b"new")


@posix_only
def test_a_kill_half_way_keeps_the_old_file(saved):
    # The kernel kills the process as the write passes the limit.
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    no_core = "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    child = save_in_child(saved, f"{limit}; {no_core}; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)")
    assert child.returncode < 0
    assert saved.read_bytes() == b"old"


@posix_only
def test_running_out_of_room_keeps_the_old_file(saved):
    child = save_in_child(saved, "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))")
    assert "talk.gauss could not be saved" in child.stdout
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [b"old"]


def test_a_disk_found_full_on_flushing_keeps_the_old_file(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(saved, b"new")
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [b"old"]


@posix_only
def test_a_read_only_folder_keeps_the_old_file():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "talk.gauss")
        path.write_bytes(b"old")
        path.chmod(0o666)
        os.chmod(folder, 0o555)
        child = save_in_child(path, "if os.getuid() == 0: os.setuid(65534)  # root may write anywhere")
        assert "Permission denied" in child.stdout
        assert [file.read_bytes() for file in Path(folder).iterdir()] == [b"old"]
