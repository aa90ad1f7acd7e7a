"""The risk of venous thromboembolism around surgery."""

from curate.calculators.calculator import ADULTS, Calculator
from curate.calculators.definitions import Table
from curate.calculators.inputs import Category
from curate.calculators.measurements import AGE, BMI, SEX
from curate.calculators.points import Bands, Grades, When
from curate.calculators.rules.shared import HEART_FAILURE, LUNG_DISEASE, STROKE, finding
from curate.calculators.rules.thrombosis import CANCER, PREVIOUS_DVT, PREVIOUS_PE

_FINDINGS_BY_POINTS = {
    1: (
        finding(
            "recent_surgery",
            "recent major surgery, major surgery",
            "Major Surgery in the last month",
        ),
        HEART_FAILURE.also("Congestive Heart Failure in the last month"),
        finding("sepsis", "sepsis, septic", "Sepsis in the last month"),
        finding("pneumonia", "pneumonia", "Pneumonia in the last month"),
        finding("varicose_veins", "varicose veins, varicosities", "Varicose veins"),
        finding("swollen_legs", "swollen legs, leg swelling, edema", "Current swollen legs"),
        finding(
            "bowel_disease",
            "inflammatory bowel disease, IBD, Crohn's, ulcerative colitis",
            "History of inflammatory bowel disease",
        ),
        finding(
            "infarction",
            "acute myocardial infarction, heart attack, MI",
            "Acute Myocardial infarction",
        ),
        LUNG_DISEASE,
    ),
    2: (
        finding("cast", "plaster cast, cast", "Immobilizing plaster cast in the last month"),
        finding(
            "central_line",
            "central venous access, central line, PICC",
            "Current central venous access",
        ),
        CANCER.also("Present or previous malignancy"),
    ),
    3: (
        finding(
            "family_history",
            "family history of thrombosis, family history",
            "Family history of thrombosis",
        ),
        finding("factor_v_leiden", "factor V Leiden", "Positive Factor V Leiden"),
        finding(
            "prothrombin_variant",
            "prothrombin 20210A, prothrombin mutation",
            "Positive prothrombin 20210A",
        ),
        finding("homocysteine", "raised homocysteine, homocysteine", "Elevated serum homocysteine"),
        finding("lupus_anticoagulant", "lupus anticoagulant", "Positive lupus anticoagulant"),
        finding(
            "anticardiolipin",
            "anticardiolipin antibody, anticardiolipin",
            "Elevated anticardiolipin antibody",
        ),
        finding(
            "heparin_thrombocytopenia",
            "heparin-induced thrombocytopenia, HIT",
            "Heparin-induced thrombocytopenia",
        ),
        finding(
            "thrombophilia",
            "other thrombophilia, thrombophilia",
            "Other congenital or acquired thrombophilia",
        ),
    ),
    5: (
        finding(
            "fracture",
            "hip or pelvis or leg fracture, fracture",
            "Hip, pelvis, or leg fracture in the last month",
        ),
        STROKE.also("Stroke in the last month"),
        finding("trauma", "multiple trauma, polytrauma", "Multiple trauma in the last month"),
        finding(
            "cord_injury",
            "spinal cord injury",
            "Acute spinal cord injury causing paralysis in the last month",
        ),
    ),
}
_CAPRINI = Table(
    {
        "Age": Bands("age", {">= 75": 3, ">= 61": 2, ">= 41": 1}),
        "Surgery": Grades(
            "surgery",
            {"arthroplasty": 5, "major": 2, "laparoscopic": 2, "arthroscopic": 2, "minor": 1},
        ),
        "Mobility": Grades("mobility", {"confined to bed >72 hours": 2, "on bed rest": 1}),
        "BMI": When("given(bmi) and bmi > 25"),
        "Previous DVT or PE": When("previous_dvt or previous_pe", 3),
        **{
            each.label[0].upper() + each.label[1:]: When(each.id, points)
            for points, findings in _FINDINGS_BY_POINTS.items()
            for each in findings
        },
    }
)
CAPRINI = Calculator(
    "36",
    "integer",
    ("Caprini Score for Venous Thromboembolism (2005)",),
    inputs=(
        AGE,
        # The items for pregnancy and hormones have no keys, so sex alone scores nothing.
        SEX.if_given(),
        Category(
            "surgery",
            ("Surgery Type",),
            ("type of surgery", "surgery", "operation"),
            {
                "none": (),
                "minor": (),
                "major": (),
                "laparoscopic": (),
                "arthroscopic": (),
                "arthroplasty": ("elective major lower extremity arthroplasty",),
            },
            default="none",
        ),
        Category(
            "mobility",
            ("Mobility",),
            ("mobility", "bed rest", "confined to bed", "ambulatory"),
            {"normal": (), "on bed rest": (), "confined to bed >72 hours": ()},
            default="normal",
        ),
        BMI.if_given(),
        PREVIOUS_DVT,
        PREVIOUS_PE,
        *(each for findings in _FINDINGS_BY_POINTS.values() for each in findings),
    ),
    definition=_CAPRINI,
    unit="points",
    scale=(0, 73),
    applies_to=ADULTS,
    citation="Caprini, Disease-a-Month 2005",
    rivals={
        "a point for every woman": _CAPRINI.replacing({"Sex": Grades("sex", {"female": 1})}),
        "DVT and PE counted apart": _CAPRINI.replacing(
            {
                "Previous DVT or PE": None,
                "Previous DVT": When("previous_dvt", 3),
                "Previous PE": When("previous_pe", 3),
            }
        ),
        "BMI of 25 or more": _CAPRINI.replacing({"BMI": When("given(bmi) and bmi >= 25")}),
    },
)
