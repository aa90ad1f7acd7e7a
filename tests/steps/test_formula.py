import pytest

from curate.steps.formula import grade_formula
from curate.steps.trace import Trace


def item(calculator, **values):
    entities = [
        {"name": name, "text": value}
        if isinstance(value, str)
        else {"name": name, "number": value[0], "unit": value[1]}
        for name, value in values.items()
    ]
    return {"calculator": calculator, "entities": entities}


SODIUM = item("26", sodium=(127, "mEq/L"), glucose=(527, "mg/dL"))
PRESSURE = item("5", systolic=(130, "mm Hg"), diastolic=(70, "mm Hg"))
BMI = item("6", weight=(81, "kg"), height=(180, "cm"))
IDEAL = item("10", sex="female", height=(66, "in"))
GAP = item(
    "66",
    sodium=(140, "mEq/L"),
    chloride=(104, "mEq/L"),
    bicarbonate=(25, "mEq/L"),
    albumin=(4.1, "g/dL"),
)
QTC = item("11", qt=(400, "ms"), heart_rate=(75, "/min"))
STEROID = item("24", source="hydrocortisone", dose=(200, "mg"), target="dexamethasone")
OPIOID = item("49", hydromorphone=(4, "mg"), hydromorphone_per_day=(3, "/day"))
DUE = item("13", last_period="01/10/2021", cycle=(31, "days"))
CONCEPTION = item("68", last_period="01/10/2021")
GESTATION = item("69", last_period="01/10/2021", today="02/10/2021")
SCRIPT = (
    "```python\nw = 81\nheight_m = 1.8\ndef f(a, b):\n  return {}\nresult = f(w, height_m)\n```"
)
DATED = "from datetime import *\na = date(2021, 1, 10)\nb = a + timedelta(weeks={})"


@pytest.mark.parametrize(
    ("case", "text", "outcome"),
    [
        (SODIUM, "127 + 0.016 × 527 = 135.432", "incorrect"),
        (SODIUM, "Na + 2.4 × (glucose - 100) / 100", "correct"),
        (SODIUM, "127 + 0.024 × (527 - 100) = 150", "correct"),
        (SODIUM, "127 + 0.024 × (572 - 100) = 138.3", "correct"),
        (SODIUM, "527 - 100 = 427. 427 × 0.024 = 10.2. 127 + 10.2 = 137.2", "correct"),
        (SODIUM, "127 + 7 = 134", "undetermined"),
        (SODIUM, "corrected sodium = sodium + k × glucose", "undetermined"),
        (SODIUM, "It comes to about 137.", "undetermined"),
        (PRESSURE, "MAP = DBP + (SBP - DBP) / 3", "correct"),
        (PRESSURE, "MAP = (2 × 130 + 70) / 3 = 110", "incorrect"),
        (BMI, "BMI = 703 × weight / height^2", "correct"),
        (BMI, "BMI = weight / height", "incorrect"),
        (IDEAL, "IBW = 45.5 + 2.3 × (66 - 60) = 59.3 kg", "correct"),
        (IDEAL, "The patient is male. IBW = 50 + 2.3 × (66 - 60) = 63.8 kg", "correct"),
        (QTC, "RR = 60 / HR\nQTc = QT / sqrt(RR)", "correct"),
        (GAP, "140 - 104 - 25 = 11\n11 + 2.5 × (4 - 4.1) = 10.75\n10.75 - 12 = -1.25", "correct"),
        (STEROID, "200 × 0.038 = 7.6 mg", "correct"),
        (STEROID, "200 × 0.05 = 10 mg", "incorrect"),
        (OPIOID, "12 × 5 = 60", "correct"),
        (OPIOID, "12 × 4 = 48", "incorrect"),
        (DUE, "Add 40 weeks, then add 3 days for the long cycle.", "correct"),
        (DUE, "Add 40 weeks, then subtract 3 days for the long cycle.", "incorrect"),
        (DUE, "Due date = LMP + 280 + (cycle length - 28)", "correct"),
        (CONCEPTION, "We add two weeks to the last period.", "correct"),
        (CONCEPTION, "We add 3 weeks to the last period.", "incorrect"),
        (GESTATION, "Count the days between the LMP and today.", "correct"),
        (item("26", sodium=(127, "mEq/L")), "127 + 0.016 × 527 = 135.432", "undetermined"),
    ],
)
def test_free_text(case, text, outcome):
    assert grade_formula(Trace(text), case).outcome == outcome


@pytest.mark.parametrize(
    ("case", "source", "outcome"),
    [
        (BMI, SCRIPT.format("round(a / b ** 2, 1)"), "correct"),
        (BMI, SCRIPT.format("a / b"), "incorrect"),
        (CONCEPTION, DATED.format(2), "correct"),
        (CONCEPTION, DATED.format(3), "incorrect"),
    ],
)
def test_programs(case, source, outcome):
    assert grade_formula(Trace(calculation=source), case).outcome == outcome


@pytest.mark.parametrize(
    ("case", "text", "named", "error_type"),
    [
        (SODIUM, "127 + 0.016 × (527 - 100) = 133.8", "Katz", "formula"),
        (QTC, "RR = 60 / 75 = 0.8\nQTc = 400 / 0.8^(1/3) = 430.9", "Fridericia", "formula"),
        (IDEAL, "IBW = 50 + 2.3 × (66 - 60) = 63.8 kg", "is male", "demographic_coefficient"),
    ],
)
def test_a_known_fault_is_named(case, text, named, error_type):
    verdict = grade_formula(Trace(text), case)
    assert named in verdict.evidence
    assert verdict.error_types == (error_type,)
