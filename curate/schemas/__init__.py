"""The task catalogue, and a pandera model for every table that crosses a stage."""
