"""Whether an extraction item's entities can be extracted, and will be scored."""

import polars as pl

from curate.checks.fields import PLACE
from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.replies import Form, parse_gold
from curate.replies.answers import Mention
from curate.schemas.flagging import excerpt, flag

_MENTIONS = pl.List(pl.Struct({"type": pl.String, "text": pl.String}))


def _mentions(answer: str) -> list[dict[str, str]]:
    parsed = parse_gold(answer, Form("extraction"))  # With no types named, all are read.
    mentions = parsed if isinstance(parsed, tuple) else ()
    return [each._asdict() for each in mentions if isinstance(each, Mention)]


def _plain(column: str) -> pl.Expr:
    return pl.col(column).str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", "")


def _listed(rows: pl.DataFrame, column: str, code: str, message: str) -> list[Finding]:
    names = excerpt(pl.col(column), 30).unique(maintain_order=True).str.join(", ")
    items = rows.group_by(PLACE, maintain_order=True).agg(names=names)
    return flag(items, code, pl.format(message, "names"), "answer")


@check
def entities(audit: Audit) -> list[Finding]:
    items = audit.of_kind("extraction")
    mention = pl.Series([_mentions(answer) for answer in items["answer"]], dtype=_MENTIONS)
    rows = (
        items.select(*PLACE, "entity_types", source=_plain("question"))
        .with_columns(mention=mention)
        .explode("mention")
        .unnest("mention")
        .drop_nulls("text")
    )
    types = pl.col("entity_types")
    absent = rows.filter(~pl.col("source").str.contains(_plain("text"), literal=True))
    undeclared = rows.filter(types.list.len() > 0, ~types.list.contains(pl.col("type")))
    return [
        *_listed(absent, "text", "entity-not-in-text", "the text does not hold {}"),
        *_listed(undeclared, "type", "undeclared-entity-type", "not asked for, so not scored: {}"),
    ]
