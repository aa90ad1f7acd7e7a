"""A workbook of rows for a person to decide on. `curate.loaders.decisions` reads it back."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from curate.errors import InputError
from curate.report import sheets

_TO_FILL = {"decision": 12, "reviewer": 14, "reason": 36}


def check_new_sheet(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"{path}: a review sheet is a workbook, so its name must end in .xlsx")
    if path.exists():
        raise InputError(f"{path}: it exists, and may hold someone's decisions; name a new file")


def write_review_sheet(
    path: Path,
    title: str,
    widths: Mapping[str, int],
    rows: Iterable[Sequence[object]],
    decisions: Sequence[str],
) -> None:
    """`widths` has each column's header. Decision, reviewer and reason follow them, blank."""
    check_new_sheet(path)
    workbook = sheets.new_workbook()
    sheet = sheets.add_sheet(workbook, title, {**widths, **_TO_FILL}, rows, {"decision": decisions})
    for cell in sheet[1][len(widths) :]:
        cell.fill = sheets.fill("FFF2CC")
    sheet.auto_filter.ref = sheet.dimensions
    sheets.save(workbook, path)
