"""The jobs of `normalize` and `validate`."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from curate.checks import Audit, run_checks
from curate.findings import Finding, errors_in, in_order
from curate.loaders.layout import Layout
from curate.loaders.sources import Paths, as_paths, load
from curate.loaders.tables import load_results
from curate.schemas.records import Record, to_records


@dataclass(frozen=True)
class Validation:
    items: pl.DataFrame
    """The items that keep their schema."""
    rejected: int
    """The number of records that do not. Each has an error among the findings."""
    findings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        return not errors_in(self.findings)

    def records(self) -> Iterator[Record]:
        """The items as JSON values, without file and line."""
        return to_records(self.items)


def normalize(sources: Paths, *, task: str | None = None) -> Validation:
    """Load `sources` and check their schema. `task` is for records that name none."""
    benchmark = load(sources, Layout(task))
    return Validation(benchmark.items, benchmark.rejected.height, in_order(benchmark.findings))


def validate(sources: Paths, *, task: str | None = None, results: Paths = ()) -> Validation:
    """As `normalize`, and run every check. Models' per-item `results` can cast doubt on a label."""
    benchmark, result_files = load(sources, Layout(task)), as_paths(results)
    audit = Audit(benchmark.items, results=load_results(result_files) if result_files else None)
    findings = [*benchmark.findings, *run_checks(audit)]
    return Validation(benchmark.items, benchmark.rejected.height, in_order(findings))
