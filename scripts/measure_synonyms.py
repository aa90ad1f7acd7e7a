"""Measure the synonym dictionary: measure_synonyms.py PAIRS.csv TERMS_FOLDER"""

import sys
from pathlib import Path

import polars as pl

from curate.loaders.tables import load_aliases
from curate.loaders.vocabulary import dictionary_for
from curate.schemas.tasks import TERM_KINDS
from curate.synonyms import Dictionary


def with_tables(folder: Path) -> Dictionary:
    tables = [(kind, f"{kind}-{part}.csv") for kind in TERM_KINDS for part in ("terms", "aliases")]
    rows = [row for kind, name in tables for row in load_aliases(kind, folder / name)]
    return dictionary_for(None, rows)[0]


def figures(dictionary: Dictionary, pairs: Path) -> pl.DataFrame:
    rows = pl.read_csv(pairs, infer_schema=False)
    found = [
        dictionary.key(kind, a) == dictionary.key(kind, b)
        for kind, a, b in rows.select("kind", "a", "b").iter_rows()
    ]
    same, match = pl.col("same") == "1", pl.col("match")
    return (
        rows.with_columns(match=pl.Series(found))
        .group_by("kind", maintain_order=True)
        .agg(
            recall=match.filter(same).mean(),
            false_matches=match.filter(~same).mean(),
            accuracy=(match == same).mean(),
        )
    )


def resolved_herbs(dictionary: Dictionary, folder: Path) -> float:
    modern = pl.read_csv(folder / "prescriptions.csv", infer_schema=False).filter(era="modern")
    mentions = [herb for herbs in modern["herbs"] for herb in herbs.split("|")]
    known = {herb for herb in set(mentions) if dictionary.knows("herb", herb)}
    return sum(herb in known for herb in mentions) / len(mentions)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    pairs, folder = map(Path, sys.argv[1:])
    dictionaries = {
        "starter lexicon": dictionary_for(None)[0],
        "with the tables": with_tables(folder),
    }
    print("| Dictionary | Kind | Recall | False matches | Accuracy |\n|---|---|--:|--:|--:|")
    for name, dictionary in dictionaries.items():
        for kind, *shares in figures(dictionary, pairs).iter_rows():
            print(f"| {name} | {kind} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    for name, dictionary in dictionaries.items():
        print(f"Modern herb mentions resolved, {name}: {resolved_herbs(dictionary, folder):.1%}")
