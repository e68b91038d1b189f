"""What goes wrong with a file, as an InputError that names it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.errors import InputError
from ..model.language import tr
from .translation import cause_of


def about_file(path: Path, error: InputError) -> InputError:
    return InputError(tr("{file}: {cause}", file=path.name, cause=error), error.argument)


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(tr("{path} could not be read: {cause}.", path=path, cause=cause_of(error)))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise about_file(path, error) from None
    except OSError as error:
        raise unreadable(path, error) from None


def suffix_among(path: Path, suffixes: Collection[str]) -> str:
    """The suffix of a file to be written, in lower case."""
    if (suffix := path.suffix.lower()) not in suffixes:
        message = tr(
            "{file}: the name must end in one of {suffixes}.", file=path.name, suffixes=" ".join(suffixes)
        )
        raise InputError(message, "path")
    return suffix
