"""Grading a calculation step by step. Model text is never run by Python."""
