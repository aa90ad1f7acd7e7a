"""One file of items: a MedCalc edition, a LingLan task, or a contribution."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from curate.codes import finding
from curate.errors import InputError, unknown
from curate.findings import quoted
from curate.loaders import headers
from curate.loaders.assembly import assemble
from curate.loaders.benchmark import Benchmark, Sheet, combine
from curate.loaders.columns import fold
from curate.loaders.drafting import draft_of, linglan_task
from curate.loaders.editions import recognise
from curate.loaders.layout import AS_WRITTEN, Layout
from curate.reading import Table, read_bytes, read_tables
from curate.schemas.manifest import SourceFile

FLAT_REASONING_FILE = "医家辨证治法处方推荐.jsonl"
_SUBSTANCE = {"question", "case_text", "note", "answer", *headers.OPTIONS}


class UnlabelledError(InputError):
    def __init__(self, place: object) -> None:
        super().__init__(
            f"{place}: this is LingLan's older, unlabelled layout, which has no ids and no "
            "answers. Use data/fullset and data/hardset from commit 4aeee8a or later"
        )


def load_file(path: Path, layout: Layout = AS_WRITTEN) -> Benchmark:
    data = read_bytes(path)
    mapping = headers.checked(layout.columns)
    tables = read_tables(
        path, data, is_header=lambda name: fold(name) in mapping or headers.is_header(name)
    )
    _refuse_misfit(layout, tables, path)
    tasks = {fold(sheet): task for sheet, task in layout.sheets.items()}

    parts, used = [], []
    found = [(table, headers.fields_of(table, mapping)) for table in tables]
    # If no sheet holds items, loading the first says what it lacks.
    wanted = [
        table.file
        for table, fields in found
        if fold(table.sheet or "") in tasks or _holds_items(table, fields)
    ] or [tables[0].file]
    for table, fields in found:
        if table.file in wanted:
            task = tasks.get(fold(table.sheet or ""), layout.task)
            parts.append(_load_table(table, fields, path, task))
            used.append(table)
        else:
            message = "the sheet has no rows under headers such as question and answer"
            parts.append(Benchmark().noting(finding("ignored-sheet", message, file=table.file)))

    edition = recognise(data, used[0])
    source = SourceFile(
        name=path.name,
        sha256=sha256(data).hexdigest(),
        rows=sum(table.lines.len() for table in used),
        edition=edition.name if edition else None,
    )
    notes = [finding("edition", edition.notice, file=used[0].file)] if edition else []
    return replace(combine(parts), sources=(source,)).noting(*notes)


def _refuse_misfit(layout: Layout, tables: Sequence[Table], path: Path) -> None:
    for what, named, there in (
        ("column", layout.columns, [name for table in tables for name in table.cells.columns]),
        ("sheet", layout.sheets, [table.sheet for table in tables if table.sheet]),
    ):
        for name in named:
            if fold(name) not in map(fold, there):
                raise InputError(f"{path}: {unknown(what, name, dict.fromkeys(there))}")


def _holds_items(table: Table, fields: Mapping[str, str]) -> bool:
    held = set(fields.values())
    return len(held) > 1 and bool(held & _SUBSTANCE) and bool(table.lines.len() or table.damage)


def _load_table(table: Table, fields: Mapping[str, str], path: Path, task: str | None) -> Benchmark:
    if table.lines.is_empty():
        raise InputError(f"{table.file}: no record can be read", table.damage)
    upstream = linglan_task(path) or "唯一标识" in table.cells.columns
    if upstream and not {"id", "task", "answer"} & set(fields.values()):
        raise UnlabelledError(table.file)

    draft, notes = draft_of(table, fields, path, task)
    if ignored := [quoted(name) for name in table.cells.columns if name not in fields]:
        message = f"not part of an item, and left out: {', '.join(ignored)}"
        notes.append(finding("ignored-column", message, file=table.file))
    benchmark = assemble(draft).noting(*table.damage, *table.notes, *notes)
    if table.sheet is None:
        return benchmark
    sheet = Sheet(str(path), table.sheet, _letters(table, fields))
    return replace(benchmark, sheets={table.file: sheet})


def _letters(table: Table, fields: Mapping[str, str]) -> dict[str, str]:
    letters = {field: table.letters[column] for column, field in fields.items()}
    stand_ins = {
        "options": "options.A",
        "id": "row_number",
        "task": "kind",
        "question": "case_text",
        "note": "case_text",
        "calculator": "calculator_name",
    }
    return {
        field: letters[other] for field, other in stand_ins.items() if other in letters
    } | letters
