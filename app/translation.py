"""Which language the program speaks, and the catalogue behind it."""

import gettext
from pathlib import Path

from ..model import language

LANGUAGES = {"en": "English", "zh": "简体中文"}
_FOLDER = Path(__file__).parent / "locale"
_current = "en"


def choose(code: str | None) -> None:
    """Speak the language `code`, or the environment's when it is None."""
    global _current
    catalogue = gettext.translation("gausslab", _FOLDER, [code] if code else None, fallback=True)
    _current = "zh" if catalogue.info() else "en"
    language.install(catalogue.gettext)


def current() -> str:
    return _current
