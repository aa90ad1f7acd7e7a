"""Set everything up, and run the whole pipeline on the sample. Takes `curate demo`'s options."""

import sys

from environment import prepare, run_module

if __name__ == "__main__":
    sys.exit(run_module(prepare(), "curate", "demo", *sys.argv[1:]))
