"""Reading and schema-checking a CSV, against `frictionless validate` with the same rules."""

import json
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from benchmarks.generating import choice_csv
from benchmarks.measuring import Result, python

_TEXT = {"type": "string", "constraints": {"required": True}}
_SCHEMA = {
    "fields": [
        {"name": "id", "type": "string", "constraints": {"required": True, "unique": True}},
        *({"name": name, **_TEXT} for name in ("question", "A", "B")),
        *({"name": name, "type": "string"} for name in "CDE"),
        {"name": "answer", "type": "string", "constraints": {"required": True, "enum": [*"ABCDE"]}},
    ]
}
# A run that refused the file would be quick, so it exits with a code that stops the benchmark.
_OURS = "import sys, curate; sys.exit(0 if curate.normalize(sys.argv[1]).ok else 3)"


def measure(folder: Path) -> Iterator[Result]:
    (folder / "schema.json").write_text(json.dumps(_SCHEMA), encoding="utf-8")
    ours, theirs = _seconds(folder, 300_000)
    what = f"300,000 items, frictionless ({theirs:.2f} s) / curate ({ours:.2f} s)"
    yield Result(what, theirs / ours, at_least=3)
    ours, theirs = _seconds(folder, 30_000)
    what = f"30,000 items, curate ({ours:.2f} s) / frictionless ({theirs:.2f} s)"
    yield Result(what, ours / theirs, at_most=1.25)


def _seconds(folder: Path, count: int) -> tuple[float, float]:
    source = choice_csv(folder / "items.csv", count)
    ours = python("-c", _OURS, source, repeats=3)
    with chdir(folder):  # frictionless refuses absolute paths.
        arguments = ("validate", source.name, "--schema", "schema.json")
        theirs = python("-m", "frictionless", *arguments, repeats=3)
    return ours.seconds, theirs.seconds
