"""Every law by name, in the order of reports. A new law is one function and one entry here."""

from curate.laws import averaging, parsing, scoring

LAWS = {
    law.name: law
    for law in (
        scoring.bounds,
        scoring.gold_full_marks,
        scoring.only_equivalent_full_marks,
        scoring.empty_scores_nothing,
        averaging.row_order,
        scoring.option_order,
        scoring.label_order,
        scoring.guessing_never_pays,
        scoring.tolerant_at_least_exact,
        scoring.joining_never_lowers,
        scoring.strict_within_limits,
        scoring.negative_like_positive,
        parsing.round_trip,
        parsing.any_text_parses,
        averaging.mae_never_moves_overall,
    )
}
