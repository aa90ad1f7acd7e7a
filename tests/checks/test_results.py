import pytest

import curate
from tests.builders import as_csv, choice, codes, medcalc_row


@pytest.mark.parametrize(
    ("item_id", "predictions", "expected"),
    [
        ("q1", "B B B A", ["suspect-label"]),
        ("q1", "B C D B", []),
        ("q1", "B B B A A", []),
        ("q1", "B B", ["unused-results"]),
        ("medcalc_0001", "93.3 93.33 93", ["suspect-label"]),
        ("medcalc_0001", "81 81 81", []),
    ],
)
def test_models_that_agree_on_another_answer(write, item_id, predictions, expected):
    sources = [write("items.jsonl", [choice()]), write("test.csv", as_csv([medcalc_row()]))]
    rows = [
        {"model": f"m{number}", "id": item_id, "score": 0, "prediction": prediction}
        for number, prediction in enumerate(predictions.split())
    ]
    assert codes(curate.validate(sources, results=write("r.jsonl", rows)).findings) == expected
