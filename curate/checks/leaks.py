"""Questions that give their answer away."""

import polars as pl

from curate.checks.fields import each_option
from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import excerpt, flag
from curate.schemas.items import LETTERS
from curate.schemas.tasks import CHOICE_KINDS

_PART = r"[^、，,；;。\s][^、，,；;。]*"
# A formula is named for what it does: asking for 补中益气 gives away 补中益气汤.
_ENDING = r"(?:[汤散丸饮丹膏证法]|\.)?\s*$"
_TELLING = r"(?:\p{Han}.*){4}|(?:[a-z].*){6}"
"""Anything shorter turns up in a question by chance."""


def _parts(text: pl.Expr) -> pl.Expr:
    parts = text.str.to_lowercase().str.extract_all(_PART)
    return parts.list.eval(pl.element().str.replace(_ENDING, ""))


def _words(text: pl.Expr) -> pl.Expr:
    """Spaces around each Latin word or number, so that `typical` is not found in `atypical`."""
    spaced = text.str.to_lowercase().str.replace_all(r"[a-z0-9]+", " $0 ")
    return spaced.str.replace_all(r"\s+", " ")


def _echoes(rows: pl.DataFrame) -> pl.DataFrame:
    """For each `option`: whether the question holds its `whole`, its `opening`, or `some` of it."""
    parts = (
        rows.with_row_index("row")
        .select("row", asked=_words(pl.col("question")), part=_parts(pl.col("option")))
        .explode("part")
        .with_columns(
            seen=pl.col("asked").str.contains(_words(pl.col("part")), literal=True)
            & (pl.col("part") != "")
        )
    )
    seen = pl.col("seen").fill_null(False)
    echoes = parts.group_by("row", maintain_order=True).agg(
        whole=seen.all(),
        opening=seen.first(),
        some=seen.any(),
        echo=pl.col("part").filter(seen).str.join("、"),
    )
    return rows.hstack(echoes).with_columns(telling=pl.col("echo").str.contains(_TELLING))


def _opens_in_question(answer: pl.Expr) -> pl.Expr:
    """A quick test that spares most items the full one."""
    question = pl.col("question").str.to_lowercase()
    return question.str.contains(_parts(answer).list.first(), literal=True)


@check
def option_in_question(audit: Audit) -> list[Finding]:
    """The question repeats the right options, and favours no wrong one as much."""
    place = pl.col("answer").str.head(1).replace_strict(list(LETTERS), range(len(LETTERS)))
    first_gold = pl.col("options").list.get(place, null_on_oob=True)
    options = _echoes(
        each_option(audit.of_kind(*CHOICE_KINDS).filter(_opens_in_question(first_gold)))
    )
    gold = pl.col("is_gold")

    def only_gold(shown: str, rival: str) -> pl.Expr:
        golds_shown = (pl.col(shown) & pl.col("telling")).filter(gold).all()
        return golds_shown & ~pl.col(rival).filter(~gold).any() & (~gold).any()

    items = options.group_by("item", maintain_order=True).agg(
        pl.col("id", "file", "line").first(),
        pl.col("echo").filter(gold).first(),
        leaks=only_gold("whole", "whole") | only_gold("opening", "some"),
    )
    message = pl.format("the question holds {}, as only the answer does", excerpt(pl.col("echo")))
    return flag(items.filter("leaks"), "answer-leak", message, "question")


@check
def blank_in_question(audit: Audit) -> list[Finding]:
    items = audit.of_kind("cloze").filter(_opens_in_question(pl.col("answer")))
    rows = _echoes(items.with_columns(option="answer")).filter("whole", "telling")
    message = pl.format("the question holds the answer {}", excerpt(pl.col("echo")))
    return flag(rows, "answer-leak", message, "question")
