"""MedCalc-Bench's 55 calculators."""

from dataclasses import dataclass

from curate.schemas.tasks import AnswerType


@dataclass(frozen=True)
class Calculator:
    id: str
    answer_type: AnswerType
    names: tuple[str, ...]


_ALL = (
    Calculator("2", "decimal", ("Creatinine Clearance (Cockcroft-Gault Equation)",)),
    Calculator("3", "decimal", ("CKD-EPI Equations for Glomerular Filtration Rate",)),
    Calculator("4", "integer", ("CHA2DS2-VASc Score for Atrial Fibrillation Stroke Risk",)),
    Calculator("5", "decimal", ("Mean Arterial Pressure (MAP)",)),
    Calculator("6", "decimal", ("Body Mass Index (BMI)",)),
    Calculator("7", "decimal", ("Calcium Correction for Hypoalbuminemia",)),
    Calculator("8", "points", ("Wells' Criteria for Pulmonary Embolism",)),
    Calculator("9", "decimal", ("MDRD GFR Equation",)),
    Calculator("10", "decimal", ("Ideal Body Weight",)),
    Calculator("11", "decimal", ("QTc Bazett Calculator",)),
    Calculator("13", "date", ("Estimated Due Date",)),
    Calculator("15", "integer", ("Child-Pugh Score for Cirrhosis Mortality",)),
    Calculator("16", "integer", ("Wells' Criteria for DVT",)),
    Calculator("17", "integer", ("Revised Cardiac Risk Index for Pre-Operative Risk",)),
    Calculator("18", "integer", ("HEART Score for Major Cardiac Events",)),
    Calculator("19", "decimal", ("Fibrosis-4 (FIB-4) Index for Liver Fibrosis",)),
    Calculator("20", "integer", ("Centor Score (Modified/McIsaac) for Strep Pharyngitis",)),
    Calculator("21", "integer", ("Glasgow Coma Score (GCS)",)),
    Calculator("22", "decimal", ("Maintenance Fluids Calculations",)),
    Calculator("23", "points", ("MELD Na (UNOS/OPTN)",)),
    Calculator("24", "decimal", ("Steroid Conversion Calculator",)),
    Calculator("25", "integer", ("HAS-BLED Score for Major Bleeding Risk",)),
    Calculator("26", "decimal", ("Sodium Correction for Hyperglycemia",)),
    Calculator("27", "integer", ("Glasgow-Blatchford Bleeding Score (GBS)",)),
    Calculator("28", "integer", ("APACHE II Score",)),
    Calculator("29", "integer", ("PSI Score: Pneumonia Severity Index for CAP",)),
    Calculator("30", "decimal", ("Serum Osmolality",)),
    Calculator("31", "decimal", ("HOMA-IR (Homeostatic Model Assessment for Insulin Resistance)",)),
    Calculator("32", "integer", ("Charlson Comorbidity Index (CCI)",)),
    Calculator("33", "integer", ("FeverPAIN Score for Strep Pharyngitis",)),
    Calculator("36", "integer", ("Caprini Score for Venous Thromboembolism (2005)",)),
    Calculator("38", "decimal", ("Free Water Deficit",)),
    Calculator("39", "decimal", ("Anion Gap",)),
    Calculator("40", "decimal", ("Fractional Excretion of Sodium (FENa)",)),
    Calculator("43", "integer", ("Sequential Organ Failure Assessment (SOFA) Score",)),
    Calculator("44", "decimal", ("LDL Calculated",)),
    Calculator("45", "integer", ("CURB-65 Score for Pneumonia Severity",)),
    Calculator("46", "decimal", ("Framingham Risk Score for Hard Coronary Heart Disease",)),
    Calculator("48", "integer", ("PERC Rule for Pulmonary Embolism",)),
    Calculator("49", "decimal", ("Morphine Milligram Equivalents (MME) Calculator",)),
    Calculator("51", "integer", ("SIRS Criteria",)),
    Calculator("56", "decimal", ("QTc Fridericia Calculator",)),
    Calculator("57", "decimal", ("QTc Framingham Calculator",)),
    Calculator("58", "decimal", ("QTc Hodges Calculator",)),
    Calculator("59", "decimal", ("QTc Rautaharju Calculator",)),
    Calculator("60", "decimal", ("Body Surface Area Calculator",)),
    Calculator("61", "decimal", ("Target weight",)),
    Calculator("62", "decimal", ("Adjusted Body Weight",)),
    Calculator("63", "decimal", ("Delta Gap",)),
    Calculator("64", "decimal", ("Delta Ratio",)),
    Calculator("65", "decimal", ("Albumin Corrected Anion Gap",)),
    Calculator("66", "decimal", ("Albumin Corrected Delta Gap",)),
    Calculator("67", "decimal", ("Albumin Corrected Delta Ratio",)),
    Calculator("68", "date", ("Estimated of Conception", "Estimated Date of Conception")),
    Calculator("69", "weeks_days", ("Estimated Gestational Age",)),
)
CALCULATORS = {calculator.id: calculator for calculator in _ALL}
