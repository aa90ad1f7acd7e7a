"""The severity of pneumonia."""

from curate.calculators.calculator import ADULTS, Calculator
from curate.calculators.definitions import Table
from curate.calculators.inputs import Flag
from curate.calculators.measurements import AGE, BUN_OR_UREA, DIASTOLIC, RESPIRATORY_RATE, SYSTOLIC
from curate.calculators.points import When

CONFUSION = Flag("confusion", ("Confusion",), ("confusion", "confused", "disoriented"))

_CURB_65 = Table(
    {
        "Confusion": When("confusion"),
        "Urea": When("(urea > 7 if given(urea) else bun > 19)"),
        "Respiratory rate": When("respiratory_rate >= 30"),
        "Blood pressure": When("systolic < 90 or diastolic <= 60"),
        "Age": When("age >= 65"),
    }
)
CURB_65 = Calculator(
    "45",
    "integer",
    ("CURB-65 Score for Pneumonia Severity",),
    inputs=(CONFUSION, BUN_OR_UREA, RESPIRATORY_RATE, SYSTOLIC, DIASTOLIC, AGE),
    definition=_CURB_65,
    unit="points",
    scale=(0, 5),
    applies_to=ADULTS,
    citation="Lim et al., Thorax 2003",
    rivals={
        "CRB-65": _CURB_65.replacing({"Urea": None}),
        "BUN above 20": _CURB_65.replacing({"Urea": When("bun > 20")}),
        "diastolic pressure below 60": _CURB_65.replacing(
            {"Blood pressure": When("systolic < 90 or diastolic < 60")}
        ),
    },
)
