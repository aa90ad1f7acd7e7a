"""Commands that take items to experts, and bring their decisions back."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from curate.cli import options
from curate.cli.options import PATH
from curate.cli.running import reporting

if TYPE_CHECKING:
    from curate.cli.output import Output


@click.group()
def review() -> None:
    """Have experts settle doubtful items in Excel."""


@review.command("export")
@click.argument("source", type=PATH)
@click.option("--out", "target", type=PATH, required=True, help="The new review sheet, as xlsx.")
@click.option("--blind", is_flag=True, help="Hide every candidate answer.")
@click.option("--results", type=PATH, multiple=True, help="Per-item results of models.")
@click.option("--limit", type=click.IntRange(min=1), help="Only this many, the gravest.")
@options.task
@click.option("--config", type=PATH, help="A TOML file of severities and waivers.")
@reporting()
def export(target: Path, **settings: Any) -> "Output":
    """Write a workbook of the items that need a person, most consequential first."""
    from curate.cli.views import review as view
    from curate.jobs.reviewing import export_review

    options.protect_inputs(target)
    return view.exported(export_review(out=target, **settings))


@review.command("import")
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--out", "target", type=PATH, required=True, help="The new corrections, as CSV.")
@click.option("--source", type=PATH, help="The items as they are now, to check the decisions on.")
@options.task
@reporting()
def import_(target: Path, **settings: Any) -> "Output":
    """Turn filled review sheets into a corrections table, holding disagreements back."""
    from curate.cli.views import review as view
    from curate.jobs.reviewing import import_review

    options.protect_inputs(target)
    return view.imported(import_review(out=target, **settings))


COMMANDS = (review,)
