"""Build, check and score frozen releases of medical LLM benchmarks."""
