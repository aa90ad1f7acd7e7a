"""Measure the speed targets, each as a ratio within this run: benchmark.py [NAME]..."""

import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Result

NAMES = sorted(path.stem for path in (Path(__file__).parent / "benchmarks").glob("[!_]*.py"))
NAMES = [name for name in NAMES if name not in ("measuring", "generating", "linglan")]


def results(name: str) -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        yield from import_module(f"benchmarks.{name}").measure(Path(folder))


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"unknown benchmark {unknown.pop()!r}; choose from {', '.join(NAMES)}")
    missed = False
    for name in sys.argv[1:] or NAMES:
        for result in results(name):
            print(f"{name}: {result}", flush=True)
            missed |= not result.met
    sys.exit(missed)
