"""The calculators that are points tables."""

from curate.calculators.calculator import Calculator
from curate.calculators.rules.cardiology import CHA2DS2_VASC, HAS_BLED, HEART, RCRI
from curate.calculators.rules.comorbidity import CHARLSON
from curate.calculators.rules.gastroenterology import BLATCHFORD, CHILD_PUGH
from curate.calculators.rules.intensive_care import APACHE_II, SIRS, SOFA
from curate.calculators.rules.neurology import GLASGOW_COMA
from curate.calculators.rules.pharyngitis import CENTOR, FEVER_PAIN
from curate.calculators.rules.pneumonia import CURB_65, PSI
from curate.calculators.rules.surgery import CAPRINI
from curate.calculators.rules.thrombosis import PERC, WELLS_DVT, WELLS_PE

RULES: tuple[Calculator, ...] = (
    APACHE_II,
    BLATCHFORD,
    CAPRINI,
    CENTOR,
    CHA2DS2_VASC,
    CHARLSON,
    CHILD_PUGH,
    CURB_65,
    FEVER_PAIN,
    GLASGOW_COMA,
    HAS_BLED,
    HEART,
    PERC,
    PSI,
    RCRI,
    SIRS,
    SOFA,
    WELLS_DVT,
    WELLS_PE,
)
