import pytest

import curate
from tests.builders import as_csv, choice, codes, medcalc_row


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([choice(1), choice(2, question="Is pH <7.35 & falling acidosis?")], []),
        ([choice(options=["liver", "lung", " liver"])], ["duplicate-option"]),
        ([choice(1), choice(1, id="again")], ["duplicate-item"]),
        ([choice(question="Which<br/>organ?")], ["markup"]),
    ],
)
def test_choice_checks(write, items, expected):
    assert codes(curate.validate(write("items.jsonl", items)).findings) == expected


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({}, []),
        ({"Lower_Limit": "84", "Upper_Limit": "76"}, ["reversed-limits"]),
        ({"Patient_Note": "", "Question": ""}, ["missing-field"]),
    ],
)
def test_calculation_checks(write, columns, expected):
    path = write("test.csv", as_csv([medcalc_row(**columns)]))
    assert codes(curate.validate(path).findings) == expected
