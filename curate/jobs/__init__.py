"""Each command's job as a function. `build` and `verify` are in `curate.release`."""
