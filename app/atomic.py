"""Saving that leaves either the old file or the new one, whatever happens meanwhile."""

import contextlib
import os
import stat
from pathlib import Path

from ..model.errors import InputError
from ..model.language import tr
from ..model.progress import Progress, no_progress
from .translation import cause_of


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot do this, and the file is already in place.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace(target: Path, data: bytes | bytearray) -> None:
    old = target.stat() if target.exists() else None
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(tr("The file is read-only"))
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with contextlib.suppress(OSError, AttributeError):  # not every system or drive has owners
                os.chown(temporary, old.st_uid, old.st_gid)
            with contextlib.suppress(OSError):
                temporary.chmod(mode)
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def write_atomically(
    path: str | os.PathLike[str], data: bytes | bytearray, progress: Progress = no_progress
) -> None:
    """Put `data` at `path`, keeping its permissions and following a symbolic link.

    On failure, InputError names the file and the cause, and the old file is untouched.
    """
    progress(1.0)  # the last chance to cancel
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced; a folder fails here
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(
            tr("{path} could not be saved: {cause}.", path=os.fspath(path), cause=cause_of(error))
        ) from error
