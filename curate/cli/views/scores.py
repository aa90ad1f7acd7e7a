"""Scores."""

from dataclasses import asdict
from typing import Any

from curate.cli.output import Output
from curate.jobs.scoring import Scores, SignedRun
from curate.metrics import Figure, Overall
from curate.metrics.sound import HEADLINE, IN_GRAMS
from curate.report import terminal
from curate.report.terminal import View, plain
from curate.report.wording import counted, some
from curate.schemas.tasks import TASKS


def scores(result: Scores) -> Output:
    def text() -> View:
        runs = result.runs
        yield from _every_metric(runs[0]) if len(runs) == 1 else _headlines(runs)
        for run in runs:
            yield plain(f"{run.model}: {_counts(run)}")
        if result.imprecise_labels:
            yield plain(
                f"{counted(result.imprecise_labels, 'item')} with an imprecise label, on which "
                "the exact value fails strict_accuracy; `curate validate` lists them",
                "yellow",
            )
        yield from (plain(signature, "dim") for signature in {run.signature: 0 for run in runs})

    return Output(
        text,
        lambda: {
            "runs": [_json(run) for run in result.runs],
            "imprecise_labels": result.imprecise_labels,
        },
        notices=terminal.findings(result.findings),
    )


def _every_metric(run: SignedRun) -> View:
    rows = [
        (task if number == 0 else "", metric, *_cells(figure, metric))
        for task, metrics in run.tasks.items()
        for number, (metric, figure) in enumerate(metrics.items())
    ]
    if run.overall:
        rows.append(("overall", run.overall.name, *_cells(run.overall, run.overall.name)))
    yield terminal.table(("task", "metric", "score", "95% interval", "n"), rows, text_columns=2)


def _headlines(runs: tuple[SignedRun, ...]) -> View:
    rows = []
    for task in runs[0].tasks:
        metric = HEADLINE[TASKS[task].kind]
        rows.append(
            (task, metric, *(_number(run.tasks[task][metric].value, metric) for run in runs))
        )
    if overall := runs[0].overall:
        values = (_number(run.overall.value if run.overall else None, "") for run in runs)
        rows.append(("overall", overall.name, *values))
    yield terminal.table(("task", "metric", *(run.model for run in runs)), rows, text_columns=2)


def _cells(figure: Figure | Overall, metric: str) -> tuple[str, str, str]:
    low, high = _number(figure.low, metric), _number(figure.high, metric)
    interval = "" if figure.low is None else f"{low} to {high}"
    return _number(figure.value, metric), interval, f"{figure.n:,}"


def _number(value: float | None, metric: str) -> str:
    if value is None:
        return "-"
    return f"{value:.2f} g" if metric in IN_GRAMS else f"{100 * value:.1f}"


def _counts(run: SignedRun) -> str:
    parts = [f"{run.scored:,} scored", f"{run.unparsed:,} unparsed", f"{run.missing:,} missing"]
    if run.truncated:
        parts.append(f"{run.truncated:,} cut off")
    if run.unknown_ids:
        parts.append(f"{counted(len(run.unknown_ids), 'unknown id')} ({some(run.unknown_ids, 2)})")
    return ", ".join(parts)


def _json(run: SignedRun) -> dict[str, Any]:
    return {
        "model": run.model,
        "signature": run.signature,
        "overall": run.overall.value if run.overall else None,
        "overall_detail": asdict(run.overall) if run.overall else None,
        "counts": {
            name: getattr(run, name) for name in ("scored", "unparsed", "missing", "truncated")
        },
        "unknown_ids": run.unknown_ids,
        "tasks": {
            task: {metric: asdict(figure) for metric, figure in metrics.items()}
            for task, metrics in run.tasks.items()
        },
    }
