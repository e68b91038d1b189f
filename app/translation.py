"""Which language the program speaks, and the catalogue behind it."""

import gettext
from pathlib import Path

from ..model import language

LANGUAGES = {"en": "English", "zh": "简体中文"}
_FOLDER = Path(__file__).parent / "locale"
_chosen: str | None = None


def choose(code: str | None) -> None:
    """Speak the language `code`, or the environment's when it is None."""
    global _chosen
    _chosen = code
    catalogue = gettext.translation("gausslab", _FOLDER, [code] if code else None, fallback=True)
    language.install(catalogue.gettext)


def chosen() -> str | None:
    """The language that was asked for by name. Once a window exists, there always is one."""
    return _chosen
