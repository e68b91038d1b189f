"""Translation of user-visible text. English is the source; the application installs a catalogue."""

from collections.abc import Callable

_lookup: Callable[[str], str] = str


def install(lookup: Callable[[str], str]) -> None:
    """Translate every later `tr` through `lookup`, such as a catalogue's `gettext`."""
    global _lookup
    _lookup = lookup


def tr(message: str, /, **values: object) -> str:
    """`message` in the current language, with its {placeholders} filled from `values`."""
    text = _lookup(message)
    return text.format(**values) if values else text


def tr_later(message: str) -> str:
    """Mark a constant for the catalogue. Pass it to `tr` where it is shown."""
    return message
