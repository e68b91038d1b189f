"""The limit on a file's size, packed or unpacked."""

import zipfile

from ..model.errors import InputError
from ..model.language import tr

MAX_BYTES = 512 * 2**20


def check_size(size: int) -> None:
    """Refuse data of `size` bytes if that is past the limit."""
    if size > MAX_BYTES:
        raise InputError(
            tr("The data are too large: the limit is {limit} MB, also once unpacked.", limit=MAX_BYTES >> 20)
        )


def check_archive(archive: zipfile.ZipFile) -> None:
    """Refuse an archive that would unpack to more than the limit."""
    check_size(sum(member.file_size for member in archive.infolist()))
