"""The values that a reply states for a calculator's inputs."""

from curate.steps.naming import input_for

__all__ = ["input_for"]
