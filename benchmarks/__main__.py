"""`python -m benchmarks [PART...]` prints a Markdown table for each part, by default for all."""

import compileall
import sys
from importlib import import_module

from benchmarks.measure import ROOT, print_table

#: Each is a module here with `rows()`.
PARTS = ("pdf", "builds", "preview", "growth", "runaways", "odds", "simulation", "commands")

# As pip does on installing. A checkout may be set to write no bytecode.
compileall.compile_dir(ROOT / "src", quiet=1)
for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        raise SystemExit(f"choose from {', '.join(PARTS)}")
    print(f"\n## {part}\n")
    print_table(import_module(f"benchmarks.{part}").rows())
