"""The job of `diff`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from curate.curation.ledger import read_ledger
from curate.leaderboards import standings
from curate.loaders.benchmark import Benchmark
from curate.loaders.layout import Layout
from curate.loaders.predictions import Replies
from curate.loaders.sources import AnyPath, Paths, as_paths, load_whole
from curate.loaders.vocabulary import dictionary_for, gold_labels
from curate.metrics import Figure, evaluate
from curate.metrics.bootstrap import draw
from curate.schemas.records import ANSWERED
from curate.versions.changes import Changes, changes
from curate.versions.pairing import same_questions
from curate.versions.replies import replies_on_both


@dataclass(frozen=True)
class Shift:
    """The overall of the same replies. An item that they do not answer is left out."""

    model: str
    before: Figure
    after: Figure


@dataclass(frozen=True)
class Diff(Changes):
    scores: tuple[Shift, ...]


def diff(old: AnyPath, new: AnyPath, *, task: str | None = None, predictions: Paths = ()) -> Diff:
    """Compare two releases or raw editions by content, and name the version bump that it needs."""
    before, after = (load_whole(source, Layout(task)) for source in (old, new))
    found = changes(before, after, read_ledger(Path(new)) if after.manifest else ())
    paths = as_paths(predictions)
    return Diff(**vars(found), scores=tuple(_shifts(before, after, paths)) if paths else ())


def _shifts(old: Benchmark, new: Benchmark, paths: list[Path]) -> Iterator[Shift]:
    on_old, on_new = replies_on_both(paths, (old, new), same_questions(old, new))
    return map(Shift, on_old, _overalls(old, on_old), _overalls(new, on_new))


def _overalls(edition: Benchmark, runs: Mapping[str, Replies]) -> Iterator[Figure]:
    dictionary = (
        edition.dictionary or dictionary_for(gold_labels(edition.items.filter(ANSWERED)))[0]
    )
    for model, run in runs.items():
        items = edition.items.filter(ANSWERED, pl.col("id").is_in(run.by_item.keys()))
        if items.is_empty():
            yield Figure(None, None, None, 0)
        else:
            scored = evaluate(items, {model: run.by_item}, dictionary)
            yield standings(scored, items, draw(items, 0), "task-types", 0)[0].score
