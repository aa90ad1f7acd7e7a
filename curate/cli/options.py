"""Arguments and options that several commands share."""

from pathlib import Path

import click

from curate.errors import InputError

PATH = click.Path(path_type=Path, readable=False)

sources = click.argument("sources", nargs=-1, required=True, type=PATH)
task = click.option("--task", help="The task or kind of the records that name none.")
seed = click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
style = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True
)
out = click.option("--out", type=PATH, help="Write the result to this file, as UTF-8.")


def protect_inputs(*outputs: Path | None) -> None:
    """Refuse to write over a file that the command reads, or into a release."""
    given = click.get_current_context().params.values()
    paths = [path for value in given for path in (value if isinstance(value, tuple) else [value])]
    named = [path.resolve() for path in paths if isinstance(path, Path)]
    for output in filter(None, outputs):
        if named.count(output.resolve()) > 1:
            raise InputError(f"{output}: the command also reads or writes this file; name another")
        if (output.parent / "manifest.json").is_file() and (output.parent / "items.jsonl").exists():
            raise InputError(f"{output}: this is inside a release, which is frozen; name another")
