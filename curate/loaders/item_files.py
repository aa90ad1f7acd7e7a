"""One file of items: a MedCalc edition, a LingLan task, or a contribution."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import polars as pl

from curate.codes import finding
from curate.errors import InputError
from curate.findings import quoted
from curate.loaders import columns
from curate.loaders.assembly import Draft, assemble
from curate.loaders.benchmark import Benchmark
from curate.loaders.editions import recognise
from curate.reading import Table, read_bytes, read_table
from curate.schemas.flagging import excerpt
from curate.schemas.manifest import SourceFile
from curate.schemas.tasks import LINGLAN, MEDCALC

_MAY_NEST = {"options", "entity_types", "entities", "answer", "explanation_stale", "subsets"}
_LINGLAN_FILES = {Path(task.file).name: task.name for task in LINGLAN if task.file}
FLAT_REASONING_FILE = "医家辨证治法处方推荐.jsonl"


class UnlabelledError(InputError):
    def __init__(self, place: object) -> None:
        super().__init__(
            f"{place}: this is LingLan's older, unlabelled layout, which has no ids and no "
            "answers. Use data/fullset and data/hardset from commit 4aeee8a or later"
        )


def linglan_task(path: Path) -> str | None:
    """The task that LingLan keeps in a file of this name."""
    return _LINGLAN_FILES.get(path.name)


def load_file(path: Path, task: str | None = None) -> Benchmark:
    """`task` is for the records that name none."""
    data = read_bytes(path)
    table = read_table(path, data)
    edition = recognise(data, table)
    source = SourceFile(
        name=path.name,
        sha256=sha256(data).hexdigest(),
        rows=table.lines.len(),
        edition=edition.name if edition else None,
    )
    if table.lines.is_empty():
        raise InputError(f"{table.file}: no record can be read", table.damage)
    benchmark = replace(assemble(_draft(table, path, task)), sources=(source,))

    notes = list(table.damage)
    if edition:
        notes.append(finding("edition", edition.notice, file=table.file))
    known = columns.fields_of(table, columns.ITEM_FIELDS)
    if ignored := [quoted(name) for name in table.cells.columns if name not in known]:
        message = f"not part of an item, and left out: {', '.join(ignored)}"
        notes.append(finding("ignored-column", message, file=table.file))
    return benchmark.noting(*notes)


def _draft(table: Table, path: Path, task: str | None) -> Draft:
    fields = columns.fields_of(table, columns.ITEM_FIELDS)
    present = set(fields.values())
    linglan = linglan_task(path)
    if not present & {"id", "task", "answer"} and (linglan or "唯一标识" in table.cells.columns):
        raise UnlabelledError(table.file)

    draft = Draft(columns.select(table, columns.ITEM_FIELDS, required=["answer"]))
    for column, rows in table.nested.items():
        if column in fields and fields[column] not in _MAY_NEST:
            cause = f"{column} must be text, not a list, an object or a boolean"
            draft.reject(pl.col("row").is_in(rows), "invalid-field", fields[column], cause)

    if "row_number" in present and present & {"calculator", "calculator_name"}:
        _as_medcalc(draft)
    elif linglan:
        _as_linglan(draft, linglan)
    elif task is None and not present & {"task", "kind"}:
        raise InputError(f"{table.file}: the records name no task or kind; give one with --task")
    else:
        draft.set(id=pl.coalesce("id", "row_number"))
    draft.set(task=pl.coalesce("task", pl.lit(task, pl.String)))
    return draft


def _as_medcalc(draft: Draft) -> None:
    given = pl.col("row_number").fill_null("")
    number = given.str.extract(r"^\s*0*([0-9]+)(?:\.0)?\s*$")
    cause = pl.format("the row number {} is not a whole number", excerpt(given))
    draft.reject(number.is_null(), "invalid-field", "id", cause)
    draft.set(id="medcalc_" + number.str.zfill(4), task=pl.lit(MEDCALC.name))


def _as_linglan(draft: Draft, task: str) -> None:
    named, item_id = pl.col("task").fill_null(""), pl.col("id").fill_null("")
    cause = pl.format(f"the task is {{}}, but this file holds {task}", excerpt(named))
    draft.reject(named != task, "invalid-field", "task", cause)
    cause = pl.format(f"the id {{}} is not of the form {task}_0001", excerpt(item_id))
    draft.reject(~item_id.str.contains(f"^{task}_[0-9]{{4,}}$"), "invalid-field", "id", cause)
    draft.set(task=pl.lit(task))
