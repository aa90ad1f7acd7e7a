"""Models' replies, and the items that they answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from curate.errors import InputError
from curate.findings import Finding
from curate.loaders import columns
from curate.loaders.benchmark import repeated_ids
from curate.loaders.tables import conforming
from curate.schemas.results import Predictions
from curate.schemas.tasks import REASONING_TASKS

_FIELDS: columns.Spellings = {"model": (), "id": ("item_id",), "reply": (), "item_hash": ()}


@dataclass(frozen=True)
class Replies:
    """One model's replies."""

    by_item: dict[str, str]
    unknown_ids: tuple[str, ...]
    verified: bool = False
    recorded: dict[str, bool] = field(default_factory=dict)
    step_verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)
    notes: tuple[Finding, ...] = ()


def load_replies(
    paths: Sequence[Path],
    items: pl.DataFrame,
    *,
    columns: Mapping[str, str] = {},
    edition: str = "",
) -> dict[str, Replies]:
    """Each model's replies to `items`, in the order in which the models appear."""
    if not paths:
        raise InputError("no predictions were given")
    predictions = pl.concat([_read(path) for path in paths])
    addresses = pl.concat(
        [
            items.select(address="id", item="id", asked="item_hash"),
            items.filter(pl.col("task").is_in(REASONING_TASKS)).select(
                address="case", item="id", asked="item_hash"
            ),
        ]
    )
    joined = predictions.join(
        addresses, left_on="id", right_on="address", how="left", maintain_order="left"
    )
    # A case's reply and a reply to one of its items answer that item twice.
    answered = joined.with_columns(id=pl.coalesce("item", "id"))
    if repeats := repeated_ids(predictions, ["model"]) or repeated_ids(answered, ["model"]):
        raise InputError("a model answers the same item more than once", repeats)
    _refuse_other_questions(joined)

    replies = {}
    for (model,), rows in joined.partition_by("model", as_dict=True).items():
        known = rows.drop_nulls("item")
        unknown_ids = rows.filter(pl.col("item").is_null())["id"]
        if known.is_empty():
            raise InputError(
                f"{rows['file'][0]}: no id is that of an item; the first is {unknown_ids[0]!r}, "
                f"and the items have ids such as {items['id'][0]!r}"
            )
        replies[str(model)] = Replies(
            dict(known.select("item", "reply").iter_rows()), (*unknown_ids,)
        )
    return replies


def _read(path: Path) -> pl.DataFrame:
    rows = columns.select(columns.read(path, _FIELDS), _FIELDS, required=["id", "reply"])
    filled = rows.with_columns(
        pl.col("id").str.strip_chars(),
        pl.col("model").fill_null(path.stem),
        pl.col("reply").fill_null(""),
    )
    return conforming(Predictions, filled)


def _refuse_other_questions(joined: pl.DataFrame) -> None:
    stale = joined.filter(pl.col("item_hash") != pl.col("asked"))
    if not stale.is_empty():
        first = stale.row(0, named=True)
        raise InputError(
            f"{first['file']}:{first['line']}: the item_hash of {first['id']!r} is not that of "
            f"the item ({stale.height} replies differ): they were made on another edition"
        )
