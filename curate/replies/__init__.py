"""Text to a typed answer, for gold and replies alike."""
