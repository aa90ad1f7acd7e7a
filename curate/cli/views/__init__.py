"""Each job's result as text for people and as JSON for programs."""
