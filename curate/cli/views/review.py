"""Review sheets on their way out, and decisions on their way in."""

from collections import Counter
from dataclasses import asdict

from curate.cli.output import Output
from curate.jobs.reviewing import ReviewExport, ReviewImport
from curate.report import terminal
from curate.report.terminal import View, plain
from curate.report.wording import counted, some


def exported(result: ReviewExport) -> Output:
    def text() -> View:
        yield plain(f"Wrote {result.path}: {counted(len(result.ids), 'item')} to review", "bold")
        if result.left_out:
            yield plain(f"  Beyond the limit: {result.left_out:,}")
        if result.ids:
            step = "Answer each under new answer" if result.blind else "Choose a decision for each"
            yield plain(f"  {step}, then give the workbook to review import")

    return Output(text, lambda: asdict(result) | {"path": str(result.path)})


def imported(result: ReviewImport) -> Output:
    def text() -> View:
        yield from terminal.findings(result.findings)
        yield plain(f"Wrote {result.path}: {counted(len(result.corrections), 'decision')}", "bold")
        for action, count in Counter(row["action"] for row in result.corrections).most_common():
            yield plain(f"  {action}: {count:,}")
        for pair in result.agreement:
            kappa = "undefined" if pair.kappa is None else f"{pair.kappa:.2f}"
            yield plain(
                f"Agreement of {' and '.join(pair.reviewers)}: "
                f"{pair.share:.0%} of {counted(pair.items, 'item')}, kappa {kappa}"
            )
        if result.disputed:
            yield plain(f"Held back for adjudication: {some(result.disputed)}", "yellow")
            yield plain(f"  Fill in {result.adjudication}, and import it with the other sheets")

    paths = {
        "path": str(result.path),
        "adjudication": result.adjudication and str(result.adjudication),
    }
    return Output(text, lambda: asdict(result) | paths, ok=result.ok)
