"""When two items that are not the same are nearly so.

Wording alone cannot tell: one word turns a question into its opposite. The answers must agree too.
"""

import polars as pl
from rapidfuzz import fuzz, process

from curate.checks.comparing import CASE_KINDS, paired, same_answer
from curate.checks.minhash import candidates, signatures

_LONG = 120
"""Bytes, which weigh Chinese and English about equally: 40 characters, or 25 words."""
_COMPARED = 5000
"""Characters of a text that are compared, which takes quadratic time."""
_BATCH = 100_000


def nearest(rows: pl.DataFrame, known: int | None = None) -> pl.DataFrame:
    """Each row that is nearly an earlier one of its `scope`, paired with the most alike.

    With `known`, the rows from there on are compared only with the rows before there.
    """
    rows = rows.drop("row").with_row_index("row")
    kind = pl.col("kind")
    # A case's answers may differ a little, and a calculation's in their rounding.
    answer = pl.when(kind.is_in([*CASE_KINDS, "calculation"])).then(pl.lit("")).otherwise("gold")
    calculator = pl.when(kind == "calculation").then(pl.coalesce("calculator", "asks"))
    groups = rows.select(
        pl.concat_str("scope", calculator, answer, separator="|", ignore_nulls=True)
    )
    pairs = candidates(signatures(rows["text"]), groups.to_series(), known)
    batches = list(pairs.iter_slices(_BATCH)) or [pairs]
    return (
        pl.concat(_confirmed(paired(batch, rows)) for batch in batches)
        .sort("row", -pl.col("likeness"), "other_row")
        .unique("row", keep="first", maintain_order=True)
    )


def resemblance() -> pl.Expr:
    """How a message about a pair from `nearest` begins; the other item's name comes next."""
    options = pl.col("option_count").is_not_null() & (pl.col("text") == pl.col("other_text"))
    return (
        pl.when(options)
        .then(pl.lit("only its options differ from"))
        .otherwise(pl.format("its text is {}% like that of", "likeness"))
    )


def _confirmed(pairs: pl.DataFrame) -> pl.DataFrame:
    long = pl.col("text").str.len_bytes() >= _LONG
    case = pl.col("kind").is_in(CASE_KINDS)
    # Many different questions have the answer "yes" or the score 2, so those say little.
    weak = (pl.col("option_count") <= 3) | (pl.col("kind") == "calculation")
    needed = pl.when(weak).then(95).when(long).then(75).otherwise(85)
    pairs = pairs.filter(same_answer() | (case & long))
    pairs = pairs.filter(same_answer() | (_likeness(pairs, "gold") >= 50))
    pairs = pairs.with_columns(likeness=_likeness(pairs, "text"))
    return pairs.filter(pl.col("likeness") >= needed).filter(~_other_numbers())


def _likeness(pairs: pl.DataFrame, column: str) -> pl.Series:
    """The percentage of characters that the two have in common, in order."""
    ours, theirs = (
        pairs[name].str.head(_COMPARED).to_list() for name in (column, f"other_{column}")
    )
    return pl.Series(process.cpdist(ours, theirs, scorer=fuzz.ratio).ravel()).cast(pl.Int64)


def _other_numbers() -> pl.Expr:
    """Each has numbers that the other lacks, as when one template is filled in twice."""
    ours, theirs = (
        pl.col(name).str.extract_all(r"[0-9]+(?:∙[0-9]+)?") for name in ("text", "other_text")
    )
    changed = pl.min_horizontal(
        ours.list.set_difference(theirs).list.len(), theirs.list.set_difference(ours).list.len()
    )
    refilled = (ours.list.len() == theirs.list.len()) & (ours.list.sort() != theirs.list.sort())
    # Among the many numbers of a case report, one or two may be slips in copying.
    slips = (ours.list.len() // 10).cast(pl.UInt32)
    return (changed > slips) | (refilled & (slips == 0))
