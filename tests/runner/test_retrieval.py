import polars as pl
import pytest

import curate
from curate.calculators import CALCULATORS
from curate.runner.retrieval import Examples, formula_for
from curate.schemas.items import ITEMS

ITEM = {"id": "near", "calculator": "6", "note": "Cough and fever", "question": "BMI?"}


def test_each_calculator_is_found_by_its_name():
    assert [formula_for(each.names[0]).id for each in CALCULATORS.values()] == [*CALCULATORS]


def test_published_questions(reference):
    items = curate.normalize(reference / "data/medcalc/v1.0-test-official.csv").items
    hits = [formula_for(text).id == right for text, right in items["question", "calculator"].rows()]
    assert sum(hits) / len(hits) >= 0.98


@pytest.fixture
def examples():
    rows = [
        {"id": "own note", "note": " COUGH and\nfever"},
        {"id": "unanswered", "note": "Cough, fever", "answer": None},
        {"id": "stale", "note": "Gout", "explanation_stale": True},
        {"id": "near", "note": "Cough and fever since Monday"},
        {"id": "long", "note": "A broken wrist after a fall from a ladder"},
    ]
    common = ITEM | {"answer": "1", "explanation": "So."}
    return Examples(pl.DataFrame([common | row for row in rows], schema=ITEMS))


def test_same_calculator_is_short_current_and_another_patient(examples):
    assert examples.same_calculator(ITEM)["id"] == "near"
    assert examples.same_calculator(ITEM | {"calculator": "2"}) is None


def test_nearest_skips_the_note_and_the_unanswered(examples):
    first, *rest = (row["id"] for row in examples.nearest(ITEM, 9))
    assert (first, sorted(rest)) == ("near", ["long", "stale"])
