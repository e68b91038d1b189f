"""The command line. Each command is imported only when it is chosen, so most never load Qt."""

import codecs
import importlib
import io
import os
import sys
import unicodedata
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..model.errors import InputError
from ..model.language import tr
from . import translation

_COMMANDS = ("check", "repair", "export", "examples")
_PLAIN = str.maketrans("−×·", "-x*")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, and return its exit status: 2 for bad input."""
    _suit_the_console()
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
    except SystemExit as stop:  # argparse has printed the help, or what is wrong
        return int(stop.code or 0)
    try:
        status: int = importlib.import_module(f".commands.{arguments.command}", __package__).run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        print("gausslab:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _suit_the_console() -> None:
    """Where the console lacks a character, print its nearest ASCII form."""

    def plain(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = unicodedata.normalize("NFKC", error.object[error.start : error.end]).translate(_PLAIN)
        return text.encode("ascii", "backslashreplace").decode(), error.end

    codecs.register_error("gausslab.plain", plain)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="gausslab.plain")


def _parse(argv: Sequence[str]) -> Namespace:
    # The language comes first, wherever it stands, because the help is written in it.
    early, rest = _language_option().parse_known_args(argv, Namespace(language=None))
    translation.choose(early.language)
    translation.translate_argparse()
    if rest and rest[0] in (*_COMMANDS, "-h", "--help"):
        return _command_parser().parse_args(rest, early)
    window = _top_parser()
    window.add_argument("file", nargs="?", type=Path, metavar="FILE")
    window.set_defaults(command="window")
    return window.parse_args(rest, early)


def _language_option() -> ArgumentParser:
    parser = ArgumentParser(prog="gausslab", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--language",
        choices=list(translation.LANGUAGES),
        default=SUPPRESS,
        help=tr("the language (default: the system's)"),
    )
    return parser


class _Version(Action):
    """Looks the version up only when it is asked for: package metadata is slow to import."""

    def __call__(self, parser: ArgumentParser, *_: object) -> None:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print("gausslab", version("gausslab"))
        except PackageNotFoundError:
            print(tr("gausslab, run from a checkout"))
        parser.exit()


def _top_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gausslab",
        usage="gausslab [--language {en,zh}] [FILE]\n       gausslab [--language {en,zh}] COMMAND ...",
        description=tr(
            "See Gaussians. With no command, open the window, on a scene or matrix FILE if given."
        ),
        parents=[_language_option()],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, default=SUPPRESS, help=tr("print the version"))
    return parser


def _command_parser() -> ArgumentParser:
    parser = _top_parser()
    commands = parser.add_subparsers(dest="command", prog="gausslab", metavar="COMMAND")

    def command(name: str, summary: str, details: str = "") -> ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=details,
            parents=[_language_option()],
            allow_abbrev=False,
        )

    _matrix_options(
        command(
            "check",
            tr("Say whether a matrix is positive definite, and if not, why."),
            tr("Exit status: 0 if definite, 1 if not, 2 if the file cannot be read."),
        )
    )
    _repair_options(
        command("repair", tr("Write the nearest positive definite matrix with the same variances."))
    )
    _export_options(command("export", tr("Draw a scene, an example or a lesson to a file, with no display.")))
    command("examples", tr("List the built-in examples and lessons."))
    return parser


def _matrix_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("the file that holds the matrix"))
    parser.add_argument("--name", help=tr("which matrix or sheet, if the file holds several"))
    parser.add_argument("--json", action="store_true", help=tr("print the report as one JSON object"))


def _repair_options(parser: ArgumentParser) -> None:
    _matrix_options(parser)
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help=tr("its suffix sets the format"))
    add("--keep", type=Path, metavar="MASK", help=tr("a matrix file with 1 at each entry that must not move"))
    add("--decimals", type=int, metavar="N", help=tr("round to N decimals; the result is still definite"))
    add("--one-entry", action="store_true", help=tr("change only the likeliest culprit and its mirror"))
    add(
        "--mirror",
        choices=["upper", "lower", "average"],
        help=tr("where the triangles disagree, use this one, or their average"),
    )
    add("--force", action="store_true", help=tr("allow OUT to overwrite FILE or MASK"))


def _export_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="SCENE_OR_EXAMPLE",
        help=tr("a scene or lesson file, or a name from `gausslab examples`"),
    )
    add("-o", "--output", type=Path, required=True, metavar="OUT", help=tr("a .png, .svg or .pdf file"))
    add("--dpi", type=_positive, help=tr("the resolution, in dots per inch"))
    add("--size", type=_size, metavar="WxH", help=tr("the figure's width and height, as in 1200x800"))
    add("--theme", choices=["light", "dark"], default="light", help=tr("the colours (default: light)"))
    add("--workspace", help=tr("which workspace to draw (default: the one that the scene opens on)"))


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(tr("{value} is not a positive whole number.", value=repr(text)))
    return int(text)


def _size(text: str) -> tuple[int, int]:
    width, cross, height = text.lower().replace("×", "x").partition("x")
    if not cross:
        raise ArgumentTypeError(tr("{value} is not a size such as 1200x800.", value=repr(text)))
    return _positive(width), _positive(height)
