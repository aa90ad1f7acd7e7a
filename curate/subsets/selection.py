"""What a selection returns."""

from dataclasses import dataclass

from curate.schemas.choices import SubsetMethod


@dataclass(frozen=True)
class Shortfall:
    """A task that has fewer eligible items than were asked for."""

    task: str | None
    selected: int


@dataclass(frozen=True)
class HeldOut:
    """How the method does on models that had no part in choosing; means over `splits` splits."""

    subset_accuracy: float
    full_accuracy: float
    spearman: float | None
    """Between the models' ranks on the subset and on all items; None if they always tie."""
    splits: int


@dataclass(frozen=True)
class Selection:
    """A subset and what was learnt in choosing it. Every tuple of ids is sorted."""

    ids: tuple[str, ...]
    method: SubsetMethod
    suspects: tuple[str, ...] = ()
    """Items whose label is likely wrong."""
    unrun: tuple[str, ...] = ()
    """Items that no model has a result for."""
    unknown: tuple[str, ...] = ()
    """Ids that have results but are not among the items; they take no part."""
    shortfalls: tuple[Shortfall, ...] = ()
    held_out: HeldOut | None = None
