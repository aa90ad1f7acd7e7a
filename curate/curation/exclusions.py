"""Items that a recipe leaves out on purpose."""

from collections.abc import Iterator, Sequence
from typing import Self

import polars as pl
from pydantic import Field, field_validator, model_validator

from curate.codes import finding
from curate.curation.ledger import Entry, dropped
from curate.errors import InputError, unknown
from curate.findings import Finding
from curate.loaders.benchmark import Benchmark
from curate.loaders.editions import editions
from curate.schemas.settings import Id, Settings, TaskName, Text


class Exclusion(Settings):
    """Leaves out the items that meet every condition given. Several may share a name."""

    name: Text
    reason: Text
    ids: list[Id] = Field(default=[], min_length=1)
    tasks: list[TaskName] = Field(default=[], min_length=1)
    calculators: list[Id] = Field(default=[], min_length=1)
    answer_pattern: str | None = None
    edition: str | None = None
    """The edition whose row numbers `ids` are."""

    @field_validator("edition")
    @classmethod
    def _known_edition(cls, name: str) -> str:
        if name not in editions():
            raise ValueError(unknown("edition", name, editions()))
        return name

    @field_validator("answer_pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            pl.Series([""]).str.contains(pattern)
        except pl.exceptions.ComputeError:
            raise ValueError(f"{pattern!r} is not a regular expression") from None
        return pattern

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if not (self.ids or self.tasks or self.calculators or self.answer_pattern):
            raise ValueError("an exclusion needs ids, tasks, calculators or an answer_pattern")
        return self

    @property
    def selects(self) -> pl.Expr:
        listed = {"id": self.ids, "task": self.tasks, "calculator": self.calculators}
        conditions = [pl.col(field).is_in(values) for field, values in listed.items() if values]
        if self.answer_pattern:
            conditions.append(pl.col("answer").str.contains(self.answer_pattern))
        return pl.all_horizontal(conditions).fill_null(False)


def exclude(benchmark: Benchmark, rules: Sequence[Exclusion]) -> tuple[Benchmark, list[Entry]]:
    """Of the rules that select an item, the first is recorded."""
    warnings = [warning for rule in rules for warning in _warnings(rule, benchmark)]
    ledger = []
    for rule in rules:
        ids = benchmark.records.filter(rule.selects)["id"].unique().to_list()
        ledger += dropped(
            benchmark, [Entry(id=i, action="drop", rule=rule.name, reason=rule.reason) for i in ids]
        )
        benchmark = benchmark.without(ids)
    return benchmark.noting(*warnings), ledger


def _warnings(rule: Exclusion, benchmark: Benchmark) -> Iterator[Finding]:
    records = benchmark.records
    loaded = [source.edition for source in benchmark.sources if source.edition]
    if rule.edition and rule.edition not in loaded:
        ours = editions()[loaded[0]].title if loaded else "another source"
        yield finding(
            "exclusion-edition",
            f"the exclusion {rule.name!r} names {', '.join(rule.ids) or 'items'} by the row "
            f"numbers of {editions()[rule.edition].title}; it was applied to {ours}, where "
            "those rows may be other items",
        )
    elif absent := sorted(set(rule.ids) - set(records["id"])):
        raise InputError(f"the exclusion {rule.name!r} names unknown ids: {', '.join(absent)}")
    if records.filter(rule.selects).is_empty():
        message = f"the exclusion {rule.name!r} ({rule.reason}) selects no item"
        yield finding("unused-exclusion", message)
