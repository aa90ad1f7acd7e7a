"""Items and their findings."""

from dataclasses import asdict
from typing import Any

from curate.cli.output import Output
from curate.jobs.validating import Validation
from curate.messages import say, translated
from curate.report import terminal
from curate.report.github import annotations
from curate.report.terminal import View, plain
from curate.report.wording import counted, tally


def items(result: Validation) -> Output:
    return Output(
        text=lambda: (),
        json=lambda: None,
        ok=result.ok,
        notices=terminal.findings(result.findings),
        lines=result.records(),
    )


def validation(result: Validation) -> Output:
    total = result.items.height + result.rejected

    def text() -> View:
        yield from terminal.findings(result.findings)
        yield plain(say(f"{counted(total, 'item')}: {tally(result.findings)}", "summary"), "bold")

    def html() -> list[str]:
        from curate.cli.views.pages import validation_page

        return [validation_page(result)]

    def json() -> dict[str, Any]:
        return {"items": total, "findings": list(map(asdict, result.findings))}

    return Output(
        text,
        json,
        result.ok,
        other_formats={
            "github": lambda: annotations(map(translated, result.findings)),
            "html": html,
        },
    )
