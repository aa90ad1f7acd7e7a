"""Replies that were made on one edition, carried to another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from curate.curation.ledger import KEEP_ID, read_ledger
from curate.errors import InputError
from curate.loaders.benchmark import Benchmark
from curate.loaders.predictions import Replies, load_replies

Runs = dict[str, Replies]


def replies_on_both(
    paths: Sequence[Path],
    editions: tuple[Benchmark, Benchmark],
    ids: Mapping[str, str],
    columns: Mapping[str, str] | None = None,
) -> tuple[Runs, Runs]:
    """The replies to each edition. They were made on the first, unless their evidence says not.

    `ids` gives, for each question that both ask, its id in the first and in the second.
    """

    def on(edition: Benchmark) -> Runs:
        return load_replies(paths, edition.items, columns=columns or {}, edition=title_of(edition))

    try:
        first = on(editions[0])
    except InputError as refusal:
        try:
            second = on(editions[1])
        except InputError:
            raise refusal from None
        return _carried(second, {b: a for a, b in ids.items()}), second
    return first, _carried(first, ids)


def replies_to_release(
    paths: Sequence[Path], release: Benchmark, folder: Path, columns: Mapping[str, str]
) -> Runs:
    """Replies to a release, or to its source where that numbers the items otherwise."""
    given = {e.id: e.old for e in read_ledger(folder) if e.rule == KEEP_ID}
    if not given:
        return load_replies(paths, release.items, columns=columns, edition=title_of(release))
    source = release.items.with_columns(pl.col("id").replace(given))
    ids = dict(zip(release.items["id"], source["id"], strict=True))
    return replies_on_both(paths, (release, replace(release, items=source)), ids, columns)[0]


def _carried(runs: Runs, ids: Mapping[str, str]) -> Runs:
    return {
        model: replace(
            run,
            by_item={ids[i]: reply for i, reply in run.by_item.items() if i in ids},
            recorded={ids[i]: each for i, each in run.recorded.items() if i in ids},
            step_verdicts={ids[i]: each for i, each in run.step_verdicts.items() if i in ids},
        )
        for model, run in runs.items()
    }


def title_of(benchmark: Benchmark) -> str:
    source = benchmark.sources[0]
    return source.edition or (source.name if len(benchmark.sources) == 1 else benchmark.identity)
