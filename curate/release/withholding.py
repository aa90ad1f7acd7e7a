"""What a public release may say of held-out items: their questions, and nothing else."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import polars as pl

from curate.curation.ledger import Entry
from curate.schemas.hashing import with_hashes
from curate.schemas.items import FIELDS
from curate.schemas.manifest import HOLDOUT
from curate.schemas.records import QUESTION_FIELDS
from curate.subsets.siblings import families

WITHHELD = "withheld"


def without_answers(items: pl.DataFrame, hidden: pl.Expr) -> pl.DataFrame:
    """The content hash is made anew, since the old one could be guessed over a few options."""
    blanked = [pl.when(~hidden).then(name) for name in FIELDS if name not in QUESTION_FIELDS]
    only_holdout = pl.col("subsets").list.set_intersection(pl.lit([HOLDOUT]))
    subsets = pl.when(hidden).then(only_holdout).otherwise("subsets")
    return with_hashes(items.with_columns(*blanked, subsets=subsets))


def public_ledger(
    ledger: Sequence[Entry], hidden: Collection[str], records: pl.DataFrame
) -> tuple[Entry, ...]:
    """Without the decisions on hidden items, or on their siblings among the sources' `records`."""
    in_source = {entry.id: entry.old or "" for entry in ledger if entry.rule == "keep-id"}
    hidden_there = [in_source.get(item_id, item_id) for item_id in hidden]
    records = records.drop_nulls("id")
    in_family = pl.col("id").is_in(hidden_there).any().over("family")
    siblings = set(records.with_columns(families(records)).filter(in_family)["id"])
    names = "|".join(map(re.escape, sorted({*hidden, *siblings})))
    naming = re.compile(rf"(?<![\w.])(?:{names})(?!\w)", re.ASCII)
    # A drop is recorded under the source's id, and any other decision under the release's.
    return tuple(
        replace(entry, reason=WITHHELD) if naming.search(entry.reason) else entry
        for entry in ledger
        if entry.id not in (siblings if entry.action == "drop" else hidden)
    )
