"""Auditing MedCalc-Bench v1.0 adds no more than it takes to start and load it."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Result, python, reference_data


def measure(folder: Path) -> Iterator[Result]:
    source = reference_data() / "medcalc" / "v1.0-test-official.csv"
    load, audit = (
        python("-c", f"import sys, curate; curate.{job}(sys.argv[1])", source, repeats=5).seconds
        for job in ("normalize", "validate")
    )
    what = f"time added by the audit / time to start and load ({load:.2f} s)"
    yield Result(what, (audit - load) / load, at_most=1)
