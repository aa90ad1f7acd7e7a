"""Building a dictionary grows in step with its labels."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Result, curate

_PLACES, _NATURES, _STATES = "心肝脾肺肾胃胆肠", "气血阴阳湿热痰寒风火", "虚滞瘀盛阻亏郁蕴"


def measure(folder: Path) -> Iterator[Result]:
    small, large = (_seconds(folder, count) for count in (10_000, 100_000))
    yield Result(f"100,000 labels ({large:.1f} s) / 10,000", large / small, at_most=12)


def _seconds(folder: Path, count: int) -> float:
    draw, labels = random.Random(0), dict[str, None]()
    while len(labels) < count:
        labels["".join(map(draw.choice, (_PLACES, _NATURES, _STATES) * 2)) + "证"] = None
    items = (
        {"id": number, "task": "syndrome", "question": f"病案{number}", "answer": label}
        for number, label in enumerate(labels)
    )
    source = folder / "labels.jsonl"
    source.write_text("".join(json.dumps(item) + "\n" for item in items), encoding="utf-8")
    return curate("synonyms", "build", source, "--out", folder / "dictionary.json").seconds
