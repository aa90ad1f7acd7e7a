"""Typed answers to numbers, averages and intervals."""
