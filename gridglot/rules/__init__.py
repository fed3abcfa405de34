"""The built-in rules, one module a family. Importing this package registers them."""

from gridglot.rules import (  # noqa: F401
    bridges,
    cages,
    cells,
    cycles,
    houses,
    lines,
    loops,
    outside,
    pairs,
    patterns,
    regions,
    sets,
    shading,
    tipped_lines,
)
