"""Which item of one edition is which item of another. Content decides before any id does."""

import polars as pl

from curate.loaders.benchmark import Benchmark

_ID = pl.col("id")
# MedCalc's ids are row numbers, and its Note IDs say more about an item than they do.
_OWN_ID = pl.when(pl.col("note_id").is_null() | pl.col("calculator").is_null()).then(_ID)
_NOT_CALCULATED = pl.when(pl.col("calculator").is_null()).then("task")


def pair(old: Benchmark, new: Benchmark) -> pl.DataFrame:
    """`old_id` and `id` for each item that both have. Duplicates are paired in order."""
    keys: list[list[pl.Expr | str]] = [
        ["id", "content_hash"],
        # A release's ids are its own, and are trusted further than a raw file's.
        ["id", "task", "item_hash" if old.manifest or new.manifest else "content_hash"],
        ["note", "calculator"],
        ["calculator", "note_id"],
        [_NOT_CALCULATED, "content_hash"],
        [_NOT_CALCULATED, "item_hash"],
        [_OWN_ID, "kind"],
    ]
    fields = ("id", "task", "kind", "note", "note_id", "calculator", "item_hash", "content_hash")
    before, after, pairs = old.items.select(fields), new.items.select(fields), []
    for key in keys:
        found = (
            _numbered(before, key)
            .rename({"id": "old_id"})
            .join(_numbered(after, key), on=["key", "nth"])
        )
        pairs.append(found.select("old_id", "id"))
        before = before.filter(~_ID.is_in(found["old_id"].implode()))
        after = after.filter(~_ID.is_in(found["id"].implode()))
    return pl.concat(pairs).sort("id")


def same_questions(old: Benchmark, new: Benchmark) -> dict[str, str]:
    """The new id of each old item whose question is unchanged, so that a reply still holds."""
    asked = old.items.select("item_hash", old_id="id")
    pairs = (
        pair(old, new).join(asked, on="old_id").join(new.items, on=["id", "item_hash"], how="semi")
    )
    return dict(pairs.select("old_id", "id").iter_rows())


def _numbered(items: pl.DataFrame, key: list[pl.Expr | str]) -> pl.DataFrame:
    keyed = items.select("id", key=pl.concat_str(key, separator="\x1f")).drop_nulls()
    return keyed.with_columns(nth=pl.int_range(pl.len()).over("key"))
