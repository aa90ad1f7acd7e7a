"""The calculators that are points tables."""

from curate.calculators.calculator import Calculator
from curate.calculators.rules.pneumonia import CURB_65

RULES: tuple[Calculator, ...] = (CURB_65,)
