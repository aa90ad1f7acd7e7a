"""One edition against another: which items are the same, what changed, and the version bump."""
