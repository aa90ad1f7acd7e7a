"""The job of `score`."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import polars as pl

from curate.checks.calculations import label_verdicts
from curate.errors import InputError, unknown
from curate.findings import Finding
from curate.loaders.layout import Layout
from curate.loaders.predictions import load_replies
from curate.loaders.sources import AnyPath, Paths, as_paths, load_whole
from curate.loaders.vocabulary import dictionary_for, gold_labels, open_dictionary
from curate.metrics import Overall, Run, evaluate
from curate.schemas.choices import PROTOCOLS, OverallName, Protocol
from curate.schemas.records import Record
from curate.version import __version__


@dataclass(frozen=True)
class SignedRun(Run):
    signature: str
    """All that can move the scores. Compare two runs only when their signatures are equal."""
    unknown_ids: tuple[str, ...]


@dataclass(frozen=True)
class Scores:
    runs: tuple[SignedRun, ...]
    findings: tuple[Finding, ...]
    """What was noticed about the source."""
    imprecise_labels: int
    """How many items have a label that the exact value fails under the strict rule."""

    def records(self) -> Iterator[Record]:
        """A JSON value for each model and item."""
        for run in self.runs:
            yield from run.records()


def score(
    source: AnyPath,
    predictions: Paths,
    *,
    task: str | None = None,
    protocol: Protocol = "sound",
    subset: str = "full",
    overall: OverallName = "task-types",
    dictionary: AnyPath | None = None,
    seed: int = 0,
) -> Scores:
    """Score each model's raw replies to the items of `source`. `seed` is for the intervals."""
    if protocol not in PROTOCOLS:
        raise InputError(unknown("protocol", protocol, PROTOCOLS))
    benchmark = load_whole(source, Layout(task))
    items = _subset(benchmark.items, subset)
    replies = load_replies(as_paths(predictions), benchmark.items)
    synonyms = benchmark.dictionary if dictionary is None else open_dictionary(dictionary)
    synonyms = synonyms or dictionary_for(gold_labels(benchmark.items))[0]
    by_model = {model: given.by_item for model, given in replies.items()}

    def signed(run: Run) -> SignedRun:
        parts = {
            "release": benchmark.identity,
            "subset": subset,
            "protocol": protocol,
            "dictionary": synonyms.digest,
            "overall": _overall_name(run.overall),
            "seed": seed,
            "version": __version__,
        }
        return SignedRun(
            **{field.name: getattr(run, field.name) for field in fields(run)},
            signature="|".join(f"{key}:{value}" for key, value in parts.items()),
            unknown_ids=replies[run.model].unknown_ids,
        )

    runs = evaluate(items, by_model, synonyms, overall, seed)
    verdicts = label_verdicts(items.filter(pl.col("answer_source").is_null())).values()
    imprecise = sum(verdict.status == "imprecise" for verdict in verdicts)
    return Scores(tuple(map(signed, runs)), benchmark.findings, imprecise)


def _subset(items: pl.DataFrame, name: str) -> pl.DataFrame:
    names = ["full", *items["subsets"].explode().drop_nulls().unique().sort()]
    if name not in names:
        raise InputError(unknown("subset", name, names))
    return items if name == "full" else items.filter(pl.col("subsets").list.contains(name))


def _overall_name(overall: Overall | None) -> str:
    if overall is None:
        return "none"
    partial = overall.cells < overall.cells_wanted
    return overall.name + (f"({overall.cells}/{overall.cells_wanted})" if partial else "")
