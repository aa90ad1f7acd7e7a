"""Text to a typed answer, for gold and replies alike."""

from curate.replies.answers import Answer, Form
from curate.replies.parsing import form_of, parse_gold, parse_reply
from curate.replies.text import is_truncated
from curate.replies.writing import answer_to_json, write_answer

__all__ = [
    "Answer",
    "Form",
    "answer_to_json",
    "form_of",
    "is_truncated",
    "parse_gold",
    "parse_reply",
    "write_answer",
]
