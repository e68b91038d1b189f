"""Bring the Chinese catalogue up to date with the source, compile it, and list what is left to translate."""

import io
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "app/locale/zh/LC_MESSAGES/gausslab.po"
_HEADER = "# Simplified Chinese for Gausslab. The translation is model-written."


def marked_messages() -> dict[str, list[str]]:
    """Every text marked with `tr` or `tr_later`, and the files that use it."""
    found: dict[str, list[str]] = {}
    for path in sorted(
        path for folder in ("app", "model", "views") for path in (ROOT / folder).rglob("*.py")
    ):
        for _, message, _, _ in extract_from_file("python", path, {"tr": None, "tr_later": None}):
            found.setdefault(str(message), []).append(path.relative_to(ROOT).as_posix())
    return found


def read() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def main() -> None:
    catalogue, marked = read(), marked_messages()
    known = {message.id: message.string for message in catalogue if message.id}
    for message in known:
        del catalogue[message]
    for message, files in marked.items():
        catalogue.add(message, known.get(message, ""), [(file, 0) for file in dict.fromkeys(files)])
        if not known.get(message):
            print(f"To translate: {message}")
    catalogue.header_comment, catalogue.fuzzy = _HEADER, False
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False)
    CATALOGUE.with_suffix(".mo").write_bytes(compiled(read()))


if __name__ == "__main__":
    main()
