"""Which language the program speaks, and the catalogue behind it."""

import argparse
import ctypes
import errno
import gettext
import locale
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from ..model import language
from ..model.language import tr_later

LANGUAGES = {"en": "English", "zh": "简体中文 (Chinese)"}
_FOLDER = Path(__file__).parent / "locale"
_chosen: str | None = None

# Python ships no catalogue for argparse, so ours holds those of its words that our commands can print.
_ARGPARSE_WORDS = (
    tr_later("usage: "),
    tr_later("positional arguments"),
    tr_later("options"),
    tr_later("show this help message and exit"),
    tr_later("%(prog)s: error: %(message)s\n"),
    tr_later("argument %(argument_name)s: %(message)s"),
    tr_later("unrecognized arguments: %s"),
    tr_later("the following arguments are required: %s"),
    tr_later("expected one argument"),
    tr_later("invalid %(type)s value: %(value)r"),
    tr_later("invalid choice: %(value)r (choose from %(choices)s)"),
)
_SYSTEM_CAUSES: dict[int | None, str] = {
    errno.ENOENT: tr_later("No such file or directory"),
    errno.EACCES: tr_later("Permission denied"),
    errno.EISDIR: tr_later("Is a directory"),
    errno.ENOTDIR: tr_later("Not a directory"),
    errno.ENOSPC: tr_later("No space left on device"),
    errno.EROFS: tr_later("Read-only file system"),
    errno.ENAMETOOLONG: tr_later("File name too long"),
}


def choose(code: str | None) -> None:
    """Speak the language `code`, or the environment's when it is None."""
    global _chosen
    _chosen = code
    language.install(gettext.translation("gausslab", _FOLDER, [spoken()], fallback=True).gettext)


def chosen() -> str | None:
    """The language that was asked for by name. Once a window exists, there always is one."""
    return _chosen


def spoken() -> str:
    """The code of the language in use, which is a key of `LANGUAGES`."""
    return _chosen or first_known(_environment_locales())


def first_known(locales: Iterable[str]) -> str:
    """The first of our languages among names such as zh_TW.UTF-8 and zh-Hans-CN, or else English."""
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in locales)
    return next((code for code in codes if code in LANGUAGES), "en")


def cause_of(error: OSError) -> str:
    """Why a file could not be read or written, translated if the cause is a common one."""
    known = _SYSTEM_CAUSES.get(error.errno)
    return language.tr(known) if known else error.strerror or str(error)


def translate_argparse() -> None:
    """This affects every parser in the process, so it is for the command line alone."""
    vars(argparse)["_"] = lambda text: language.tr(text) if text in _ARGPARSE_WORDS else text


def _environment_locales() -> list[str]:
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
