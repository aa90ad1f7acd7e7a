"""The starter lexicon that ships with the package. It is model-labelled."""

import csv

from curate.resources import DATA
from curate.schemas.tasks import TERM_KINDS
from curate.synonyms.build import Alias

_SOURCE = "starter lexicon (model-labelled)"


def starter_aliases() -> list[Alias]:
    aliases = []
    for kind in TERM_KINDS:
        with (DATA / "lexicon" / f"{kind}.csv").open(encoding="utf-8", newline="") as table:
            aliases += [
                Alias(kind, row["canonical"], row["alias"], _SOURCE)
                for row in csv.DictReader(table)
            ]
    return aliases
