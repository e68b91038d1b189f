"""Bring the Chinese catalogue up to date with the source, compile it, and list what is left to translate."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "app/locale/zh/LC_MESSAGES/gausslab.po"


class _Chinese(Catalog):
    """With a fixed header: Babel's own holds the time, its version and a placeholder for a translator."""

    mime_headers = [  # type: ignore[assignment]  # noqa: RUF012
        ("Project-Id-Version", "Gausslab"),
        ("Language", "zh_CN"),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ]

    def __init__(self) -> None:
        super().__init__(
            header_comment="# Simplified Chinese for Gausslab. The translation is model-written.", fuzzy=False
        )


def marked_calls() -> Iterator[tuple[str, ast.Call]]:
    """Every call of `tr` or `tr_later`, with the file that it stands in."""
    paths = (path for folder in ("app", "model", "views") for path in (ROOT / folder).rglob("*.py"))
    for file in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        calls = [
            node
            for node in ast.walk(ast.parse((ROOT / file).read_bytes()))
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "tr_later")
        ]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            yield file, call


def marked_messages() -> dict[str, list[str]]:
    """Every marked text, and the files that use it."""
    found: dict[str, list[str]] = {}
    for file, call in marked_calls():
        if isinstance(text := call.args[0], ast.Constant):
            found.setdefault(str(text.value), []).append(file)
    return found


def read() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def main() -> None:
    known, catalogue = read(), _Chinese()
    for text, files in marked_messages().items():
        message = catalogue.add(text, "", [(file, 0) for file in dict.fromkeys(files)])
        if old := known.get(text):
            message.string, message.user_comments = old.string, old.user_comments
        message.flags = {"fuzzy"} if old and old.fuzzy else set()  # Babel takes "95% interval" for a format
        if message.fuzzy or not message.string:
            print(f"To translate: {text}")
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False)
    with CATALOGUE.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue, use_fuzzy=False)


if __name__ == "__main__":
    main()
