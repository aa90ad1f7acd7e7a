"""The results that `--format html` shows, as the report pages take them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from curate.messages import translated
from curate.report.html import Scoreboard, checked_page, scored_page
from curate.report.tables import Grid
from curate.report.wording import counted

if TYPE_CHECKING:
    from curate.jobs.scoring import Scores
    from curate.jobs.validating import Validation


def validation_page(validation: "Validation") -> str:
    findings = list(map(translated, validation.findings))
    return checked_page(validation.items, validation.rejected, findings)


def scores_page(scores: "Scores") -> str:
    # Imported here, so that a validation's page does not wait for the scorers.
    from curate.cli.views.score_tables import tables
    from curate.cli.views.step_tables import step_tables

    first = scores.runs[0]
    by_model = {run.model: run.steps for run in scores.runs if run.protocol == first.protocol}
    stepped = {row.model: steps for row in scores.leaderboard if (steps := by_model[row.model])}
    signatures = defaultdict(list)
    for run in scores.runs:
        signatures[run.signature].append(run.model)
    board = Scoreboard(
        measure=f"the {first.overall.name} overall" if first.overall else "the mean of the tasks",
        standings=scores.leaderboard,
        tables=[*tables(scores), _replies(scores)],
        first_errors={
            model: {step: each.first_error for step, each in steps.groups["all"].steps.items()}
            for model, steps in stepped.items()
        },
        step_tables={model: list(step_tables(model, steps)) for model, steps in stepped.items()},
        remarks=list(_remarks(scores)),
        signatures=signatures,
    )
    return scored_page(board, list(map(translated, scores.findings)))


def _replies(scores: "Scores") -> Grid:
    rows = []
    for run in scores.runs:
        counts = (run.scored, run.unparsed, run.missing, run.truncated, len(run.unknown_ids))
        rows.append((run.model, run.protocol, *(f"{count:,}" for count in counts)))
    headers = ("model", "protocol", "scored", "unparsed", "missing", "cut off", "unknown ids")
    return Grid("Replies", headers, rows, text_columns=2)


def _remarks(scores: "Scores") -> Iterator[str]:
    first = scores.runs[0]
    yield f"{counted(len(first.tasks), 'task')}, under the {first.protocol} protocol."
    if scores.imprecise_labels:
        yield (
            f"{counted(scores.imprecise_labels, 'item')} with an imprecise label, on which the "
            "exact value fails strict_accuracy."
        )
