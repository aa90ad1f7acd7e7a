"""Models' replies to a table of items, scored item by item and then summed up."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from curate import progress
from curate.errors import InputError
from curate.metrics.bootstrap import Draws, Estimate, Figure, draw
from curate.metrics.macro import MACRO_KINDS, Tally, macro_estimates, tally
from curate.metrics.overalls import check_overall, overall_of
from curate.metrics.sound import HEADLINE, METRICS, Gold, gold_of, score_reply
from curate.replies import answer_to_json, is_truncated
from curate.schemas.tasks import TASKS
from curate.synonyms import Dictionary

OUTCOMES = pl.Schema(
    {
        **dict.fromkeys(("id", "task", "status", "parsed"), pl.String()),
        "truncated": pl.Boolean(),
        "score": pl.Float64(),
        **{name: pl.Float64() for names in METRICS.values() for name in names},
    }
)
"""A row an item. `parsed` is JSON, `score` is the headline, and other kinds' metrics are null."""


@dataclass(frozen=True)
class ScoredItems:
    """One model's outcomes, in the order of the items."""

    outcomes: pl.DataFrame
    tallies: Mapping[str, Tally]
    """By id, for the items that have macro averages."""
    unmatched: int


@dataclass(frozen=True)
class Overall:
    """An overall over `cells` of the `cells_wanted` that its name calls for, and `n` items."""

    name: str
    value: float
    low: float | None
    high: float | None
    n: int
    cells: int
    cells_wanted: int


@dataclass(frozen=True)
class Run:
    """One model's scores. Each item is `scored`, `unparsed` or `missing`."""

    model: str
    scored: int
    unparsed: int
    missing: int
    truncated: int
    """Replies that were cut off; they are among those counted above."""
    unmatched: int
    """Replies under an id that none of the items has."""
    tasks: Mapping[str, Mapping[str, Figure]]
    overall: Overall | None
    outcomes: pl.DataFrame = field(repr=False, compare=False)

    def records(self) -> Iterator[dict[str, Any]]:
        """A JSON-ready record for each item."""
        for row in self.outcomes.iter_rows(named=True):
            yield {
                "model": self.model,
                **{name: row[name] for name in ("id", "task", "status", "truncated")},
                "parsed": None if row["parsed"] is None else json.loads(row["parsed"]),
                "metrics": {name: row[name] for name in METRICS[TASKS[row["task"]].kind]},
                "score": row["score"],
            }


def evaluate(
    items: pl.DataFrame,
    replies_by_model: Mapping[str, Mapping[str, str]],
    dictionary: Dictionary,
    overall: str = "task-types",
    seed: int = 0,
) -> list[Run]:
    """Score each model's raw replies, keyed by item id, under the `sound` protocol."""
    check_overall(overall)
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    golds, draws = read_golds(items), draw(items, seed)
    return [
        summarize(
            model, score_run(items, replies, dictionary, golds, f"Scoring {model}"), draws, overall
        )
        for model, replies in replies_by_model.items()
    ]


def read_golds(items: pl.DataFrame) -> list[Gold]:
    if repeated := items["id"].filter(items["id"].is_duplicated()).unique().sort().to_list():
        raise InputError(f"items cannot be scored while ids repeat: {', '.join(repeated)}")
    progress.step("Reading gold answers")
    return [gold_of(item) for item in items.iter_rows(named=True)]


def score_run(
    items: pl.DataFrame,
    replies: Mapping[str, str],
    dictionary: Dictionary,
    golds: Sequence[Gold] | None = None,
    label: str = "Scoring",
) -> ScoredItems:
    """Score one model. Give `golds`, from `read_golds`, to parse them once for many models."""
    golds = read_golds(items) if golds is None else golds
    rows, tallies = [], {}
    ids, tasks = items["id"].to_list(), items["task"].to_list()
    for gold, item_id, task in zip(progress.track(golds, label), ids, tasks, strict=True):
        reply = replies.get(item_id)
        outcome = score_reply(gold, reply, dictionary)
        parsed = outcome.parsed
        rows.append(
            {
                "id": item_id,
                "task": task,
                "status": outcome.status,
                "parsed": None if parsed is None else json.dumps(answer_to_json(parsed, gold.form)),
                "truncated": reply is not None and is_truncated(reply),
                "score": outcome.metrics[HEADLINE[gold.form.kind]],
                **outcome.metrics,
            }
        )
        if gold.form.kind in MACRO_KINDS:
            tallies[item_id] = tally(gold, parsed)
    return ScoredItems(pl.DataFrame(rows, schema=OUTCOMES), tallies, len(replies.keys() - ids))


def summarize(model: str, scored: ScoredItems, draws: Mapping[str, Draws], overall: str) -> Run:
    """Average each task's metrics over its items. `draws` comes from `draw` on the same items."""
    outcomes = scored.outcomes
    estimates: dict[str, dict[str, Estimate]] = {}
    for task in filter(draws.__contains__, TASKS):
        rows, kind = outcomes.filter(task=task).sort("id"), TASKS[task].kind
        means = draws[task].means(rows.select(METRICS[kind]).to_numpy())
        estimates[task] = dict(zip(METRICS[kind], means, strict=True))
        if kind in MACRO_KINDS:
            estimates[task] |= macro_estimates([scored.tallies[i] for i in rows["id"]], draws[task])
    return Run(
        model=model,
        scored=outcomes.filter(status="scored").height,
        unparsed=outcomes.filter(status="unparsed").height,
        missing=outcomes.filter(status="missing").height,
        truncated=outcomes.filter("truncated").height,
        unmatched=scored.unmatched,
        tasks={
            task: {metric: estimate.figure() for metric, estimate in metrics.items()}
            for task, metrics in estimates.items()
        },
        overall=_overall(estimates, overall, outcomes),
        outcomes=outcomes,
    )


def _overall(
    estimates: Mapping[str, Mapping[str, Estimate]], name: str, outcomes: pl.DataFrame
) -> Overall | None:
    values = {
        task: {metric: estimate.value for metric, estimate in metrics.items()}
        for task, metrics in estimates.items()
    }
    if (average := overall_of(values, name)) is None:
        return None
    parts = [
        weight * resampled
        for cell, weight in average.weights.items()
        if (resampled := estimates[cell.task][cell.metric].resampled) is not None
    ]
    # A cell that cannot be resampled has an unknown error, and then so has the overall.
    total = np.minimum(np.sum(parts, axis=0), 1.0) if len(parts) == average.cells else None
    n = outcomes.filter(pl.col("task").is_in([cell.task for cell in average.weights])).height
    figure = Estimate(average.value, n, total).figure()
    return Overall(
        average.name, average.value, figure.low, figure.high, n, average.cells, average.cells_wanted
    )
