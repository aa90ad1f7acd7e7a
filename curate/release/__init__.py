"""Recipes, and building, freezing and verifying releases."""
