"""A module for each speed target, with a function `measure(folder)`."""
