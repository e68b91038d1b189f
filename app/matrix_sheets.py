"""Excel workbooks."""

import io
import re
import zipfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ..model.arrays import MAX_VARIABLES
from ..model.errors import InputError
from ..model.language import tr
from ..model.matrix import Matrix
from ..model.matrix_text import is_number, sheet_cells, too_large
from ..model.progress import Progress
from .matrix_limits import check_archive

# Calamine gives error cells and uncalculated formulas as blanks, which could pass for an empty
# triangle or margin, and it allocates the rectangle around all cells. So the XML is searched first.
_CELL = rb"<(?:\w+:)?c "
_FORMULA = rb"<(?:\w+:)?f\b[^>]*+(?:(?<=/)>|>[^<]*+</(?:\w+:)?f>)"
_ERROR = re.compile(_CELL + rb'([^>]*\bt="e"[^>]*+)>(?:' + _FORMULA + rb")?<(?:\w+:)?v>([^<]*+)")
_UNCALCULATED = re.compile(
    _CELL + rb'(?![^>]*\bt="str")([^>]*+)>' + _FORMULA + rb"(?!\s*<(?:\w+:)?v\b[^>/]*+>[^<])"
)
_FAR = re.compile(rb' r="(?:(?:F[E-Z]|[G-Z][A-Z])[A-Z]\d++|[A-Z]++(?:[5-9]\d{3}|\d{5,}))"[^>]*+(?<!/)>')
_NUMERIC = re.compile(_CELL + rb'(?![^>]*\bt="[^nb])[^>]*+>(?:<(?:\w+:)?f\b|<(?:\w+:)?v>)')
_REFERENCE = re.compile(rb'\br="(\w+)"')


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The archive member that holds each sheet, with hidden sheets left out."""
    check_archive(archive)
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
        if sheet.get("state", "visible") == "visible" and "chartsheets" not in target:
            parts[sheet.attrib["name"]] = target[1:] if target.startswith("/") else f"xl/{target}"
    return parts


def _cells(path: Path, name: str) -> list[list[Any]]:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_path(path) as workbook:
        return workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()


def sheet_names(path: Path) -> list[str]:
    """The sheets that hold numbers, or TRUE and FALSE."""

    def holds_numbers(name: str, xml: bytes) -> bool:
        if _NUMERIC.search(xml):
            return True
        # Excel keeps complex numbers as text.
        return not _FAR.search(xml) and any(is_number(str(c)) for row in _cells(path, name) for c in row)

    with zipfile.ZipFile(path) as archive:
        return [
            name for name, part in _sheet_parts(archive).items() if holds_numbers(name, archive.read(part))
        ]


def _place(attributes: bytes) -> str:
    reference = _REFERENCE.search(attributes)
    return reference[1].decode() if reference else "?"


def read_sheet(path: Path, name: str) -> list[list[Any]]:
    """The rows of one sheet, each cell a number or a string."""
    with zipfile.ZipFile(path) as archive:
        xml = archive.read(_sheet_parts(archive)[name])
    if _FAR.search(xml):
        raise too_large(MAX_VARIABLES)
    if b't="e"' in xml and (error := _ERROR.search(xml)):
        message = tr(
            "Cell {cell}: “{text}” is a spreadsheet error, not a number.",
            cell=_place(error[1]),
            text=error[2].decode(),
        )
        raise InputError(message)
    if (b"<f" in xml or b":f" in xml) and (formula := _UNCALCULATED.search(xml)):
        message = tr(
            "Cell {cell} holds a formula with no stored value. Open the workbook in Excel and save it.",
            cell=_place(formula[1]),
        )
        raise InputError(message)
    return _cells(path, name)


def xlsx_bytes(matrix: Matrix, decimals: int | None, progress: Progress) -> bytes:
    """A workbook with one sheet, in which every label is text and never a formula."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if any(map(ILLEGAL_CHARACTERS_RE.search, matrix.labels)):
        raise InputError(tr("A label holds a control character, which a workbook cannot store."))
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Matrix")

    def cell(text: str, numeric: bool) -> Any:
        # Given a float, openpyxl would keep 16 of the 17 digits that it may need.
        made = WriteOnlyCell(sheet, text)
        made.data_type = "n" if numeric else "s"
        return made

    for row in sheet_cells(matrix, decimals, progress):
        sheet.append([cell(text, numeric) if text else None for text, numeric in row])
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()
