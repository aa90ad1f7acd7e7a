"""Grading the steps of 1,000 replies, against scoring their answers alone."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Result, curate, reference_data
from curate import normalize


def measure(folder: Path) -> Iterator[Result]:
    """The replies are v1.0's own explanations, which are long and cover every calculator."""
    source, replies = reference_data() / "medcalc" / "v1.0-test-official.csv", folder / "m.jsonl"
    items = normalize(source).items.head(1000).iter_rows(named=True)
    lines = ({"id": x["id"], "reply": f"{x['explanation']}\nAnswer: {x['answer']}"} for x in items)
    replies.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    plain, steps = (
        curate("score", source, replies, *more, repeats=2).seconds for more in ([], ["--steps"])
    )
    yield Result(f"with --steps ({steps:.1f} s) / without", steps / plain, at_most=10)
