"""Which column of a file holds which field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from curate.errors import InputError
from curate.reading import Table

Spellings = Mapping[str, Sequence[str]]
"""Each field's other names."""

ITEM_FIELDS: Spellings = {
    "id": (),
    "row_number": ("Unique ID",),
    "task": (),
    "kind": ("question_type",),
    "case": (),
    "subject": ("科目", "Category"),
    "physician": ("医家",),
    "calculator": ("Calculator ID",),
    "calculator_name": (),
    "note_id": (),
    "note_type": (),
    "note": ("Patient Note",),
    "question": ("题目", "text", "病历文本"),
    "options": ("选项",),
    "entity_types": (),
    "entities": ("Relevant Entities",),
    "answer": ("Ground Truth Answer",),
    "answer_type": (),
    "output_type": (),
    "lower": ("Lower Limit",),
    "upper": ("Upper Limit",),
    "explanation": ("Ground Truth Explanation",),
    "answer_source": (),
    "explanation_stale": (),
    "subsets": (),
    "item_hash": (),
    "content_hash": (),
}


def fold(name: str) -> str:
    """A header without its case, width, spaces and underscores."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def fields_of(table: Table, spellings: Spellings) -> dict[str, str]:
    """The field that each recognised column holds."""
    known = {fold(name): field for field, names in spellings.items() for name in (field, *names)}
    return {column: known[fold(column)] for column in table.cells.columns if fold(column) in known}


def select(table: Table, spellings: Spellings, required: Iterable[str] = ()) -> pl.DataFrame:
    """A text column for every field, null where a cell is blank, with `file` and `line`."""
    fields = fields_of(table, spellings)
    if missing := [field for field in required if field not in fields.values()]:
        raise InputError(
            f"{table.file}: there is no {' and no '.join(map(repr, missing))} column; "
            f"the columns are {', '.join(map(repr, table.cells.columns[:20]))}",
            table.damage,
        )
    columns = {
        field: _merged(table, [column for column in fields if fields[column] == field])
        for field in spellings
    }
    return table.located(pl.DataFrame(columns))


def _merged(table: Table, columns: list[str]) -> pl.Series:
    """Records of several tasks may name one field differently, but no record may have it twice."""
    if not columns:
        return pl.repeat(None, table.lines.len(), dtype=pl.String, eager=True)
    cells = pl.DataFrame({str(number): table.cells[name] for number, name in enumerate(columns)})
    cells = cells.select(pl.when(pl.all().str.contains(r"\S")).then(pl.all()))
    if len(columns) == 1:
        return cells.to_series()
    clashes = cells.select(
        pl.concat_list(pl.all()).list.drop_nulls().list.n_unique() > 1
    ).to_series()
    if clashes.any():
        raise InputError(
            f"{table.file}:{table.lines.filter(clashes)[0]}: the columns "
            f"{' and '.join(map(repr, columns))} name one field but differ; rename one of them"
        )
    return cells.select(pl.coalesce(pl.all())).to_series()
