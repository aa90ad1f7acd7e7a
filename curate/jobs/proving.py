"""The job of `laws`."""

from curate import laws
from curate.laws import LawResult
from curate.schemas.tasks import KINDS, Kind


def check_laws(*, kind: Kind | None = None, seed: int = 0, examples: int = 200) -> list[LawResult]:
    """Search for inputs on which the `sound` scorers, of one kind or of all, break a law."""
    return laws.check_laws([kind] if kind else KINDS, seed=seed, examples=examples)
