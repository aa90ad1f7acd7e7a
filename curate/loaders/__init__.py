"""Records to items, predictions and results."""
