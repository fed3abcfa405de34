"""The groups of cells that a statement speaks of, and its formula over them."""

from gridglot.recognition.prose.formulas.conditions import LARGEST_FIGURE, LISTED, condition, measure
from gridglot.recognition.prose.statements import Statement
from gridglot.schema import Grid

_WIDEST = 9
_CROSSED = "[[cells[0], cells[3]], [cells[1], cells[2]]]"
# For the noun of some marks and a selection: the list of groups that a statement speaks of.
_GROUPS = {
    **dict.fromkeys((("line", "steps"), ("thermo", "steps")), "pairs(cells)"),
    **dict.fromkeys((("line", "pairs"), ("thermo", "pairs"), ("cage", "pairs")), "combinations(cells, 2)"),
    ("line", "windows"): "windows(cells, {width})",
    ("line", "mirrored"): "[[cells[i], cells[-1 - i]] for i in range(len(cells) // 2)]",
    ("arrow", "cells"): "[p - bulb for p in paths]",
    ("", "orthogonal"): "adjacent",
    ("", "horizontal"): "flatten(pairs(r) for r in rows)",
    ("", "vertical"): "flatten(pairs(c) for c in columns)",
    ("", "diagonally"): "apart(diagonal)",
    ("", "opposite"): "[[grid[i], grid[-1 - i]] for i in range(len(grid) // 2)]",
    ("", "straight-runs"): "flatten(windows(h, {width}) for h in rows + columns)",
    ("area", "cells"): "areas(union(marks))",
    ("", "slope-steps"): "apart([{slope}])",
    ("", "slopes"): "[[c] + ray(c, {slope}) for c in rim]",
    **dict.fromkeys((("dot", "crossed"), ("letter", "crossed"), ("circle", "crossed")), _CROSSED),
    ("line", "boxes"): "pieces(cells, {by}s)",
    ("", "knight"): "apart(knight)",
    ("", "king"): "apart(king)",
    ("", "blocks"): "blocks({size[0]}, {size[1]})",
}
# Or the one group.
_GROUP = {
    **{(noun, "cells"): "cells" for noun in "line thermo cage dot letter pill diagonal".split()},
    **{(noun, "cells"): "cells" for noun in "circle square diamond cell".split()},
    ("outside", "first"): "cells[:{width}]",
    ("outside", "first-x"): "cells[:cell]",
    ("outside", "places"): "[nth(cells, n) for n in {places}]",
    ("outside", "between"): "between(cells, {crusts[0]}, {crusts[1]})",
    ("outside", "diagonal"): "cells",
}
_BESIDE = "[p[i] for p in pairs(cells) for i in [0, 1] if p[1 - i] == {number}]"
_RISING = "all(a < b for a in cells for b in [shift(a, right), shift(a, down)] if b in cells)"
# For a noun and a test: a formula that is more than a condition on each group.
_WHOLE = {
    ("line", "monotonic"): "all(increasing(p) or increasing(reversed(p)) for p in paths)",
    ("cage", "rising-both-ways"): _RISING,
    ("thermo", "decrease"): "all(increasing(reversed(p)) for p in paths)",
    ("thermo", "consecutive"): "consecutive(cells)",
    ("circle", "none-listed"): f"not any(c == d for d in {LISTED} for c in cells)",
    ("outside", "beside-digit"): f"set({_BESIDE}) == set({LISTED})",
    ("outside", "first-of-parity"): "first([c for c in cells if odd(c) == odd(clue)]) == clue",
}
_ACROSS = {"common": "same", "unique": "distinct"}


def formula_of(statement: Statement, grid: Grid) -> str | None:
    noun, said = statement.mark.noun, statement.said
    if statement.test.startswith("may "):
        return None
    if whole := _WHOLE.get((noun, statement.test)):
        is_clear = statement.over == "cells" and not statement.alternatives
        fits = "clues" not in whole or grid.digits[-1] <= LARGEST_FIGURE
        return whole.format(number=said.last("number")) if is_clear and fits else None
    if (selection := _selection(statement, grid)) is None:
        return None
    several = (noun, statement.over) in _GROUPS
    if said.last("target") in _ACROSS:
        return _across(statement, selection if several else "marks")
    if (test := _test(statement, "g" if several else selection, grid)) is None:
        return None
    return f"all({test} for g in {selection})" if several else test


def _selection(statement: Statement, grid: Grid) -> str | None:
    said, key = statement.said, (statement.mark.noun, statement.over)
    template = _GROUPS.get(key) or _GROUP.get(key)
    sizes = [*said.all("width"), *said.all("place"), *said.last("size", ())]
    if template is None or not all(0 < size <= _WIDEST for size in sizes):
        return None
    if (statement.over == "blocks" and "size" not in said) or (
        statement.over == "boxes" and "by" not in said
    ):
        return None
    if "one-box" in said:
        template = f"[g for g in {template} if same(c.box for c in g)]"
    crusts = said.all("crust") or (grid.digits[0], grid.digits[-1])
    return template.format(
        **{role: said.last(role) for role in ("width", "size", "slope", "by")},
        places=said.all("place"),
        crusts=crusts,
    )


def _across(statement: Statement, groups: str) -> str | None:
    """The same total, or a different one, in each of some groups."""
    # A zipper's middle digit may or may not be that total, and an area's groups may be all or its own.
    if statement.over == "mirrored" or statement.mark.noun in ("", "arrow", "outside", "area"):
        return None
    if statement.alternatives or statement.is_denied or (measured := measure(statement, "g")) is None:
        return None
    return f"{_ACROSS[statement.said.last('target')]}({measured} for g in {groups})"


def _test(statement: Statement, group: str, grid: Grid) -> str | None:
    options = [condition(option, group, grid) for option in (statement, *statement.alternatives)]
    if not all(options):
        return None
    test = " or ".join(filter(None, options))
    if "two-cells" in statement.said:
        return f"len(cells) == 2 and {test}" if statement.mark.noun == "cage" else None
    if statement.is_denied:
        return f"not ({test})"
    # What is said of every pair in the grid, and is no ban, is more likely about marks that we missed.
    is_usual = (
        statement.over in ("blocks", "opposite", "slope-steps")
        or "one-box" in statement.said
        or "atleast" in statement.test
    )
    return test if statement.mark.noun or is_usual else None
