"""The calculators that are equations."""

from curate.calculators.calculator import Calculator
from curate.calculators.definitions import Formula
from curate.calculators.measurements import DIASTOLIC, SYSTOLIC

EQUATIONS = (
    Calculator(
        "5",
        "decimal",
        ("Mean Arterial Pressure (MAP)",),
        inputs=(SYSTOLIC, DIASTOLIC),
        definition=Formula("map = (systolic + 2 * diastolic) / 3"),
        unit="mm Hg",
        citation="The standard estimate",
    ),
)
