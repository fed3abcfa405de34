"""The statements that are no built-in rule, as formulas."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gridglot.recognition import adapters
from gridglot.recognition.claims import Continuation, Meaning, Unmarked
from gridglot.recognition.prose.built_in import groups_named
from gridglot.recognition.prose.notes import Finding
from gridglot.recognition.prose.statements import Statement
from gridglot.rules.formula import FormulaRule
from gridglot.rules.tipped_lines import Arrow, Thermo
from gridglot.schema import Grid, Mark, Rule
from gridglot.schema.errors import excerpt
from gridglot.schema.mark_facts import MarkFacts
from gridglot.schema.marks import MarkKind

_LONGEST_SAYING = 2_000
_WIDEST = 9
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
_IN_TWOS = frozenset(
    "steps pairs mirrored orthogonal horizontal vertical diagonally knight king opposite".split()
)
_IN_ONE_CELL = frozenset(("circle", "square", "diamond", "cell"))
# In these, {g} is a group.
_MEASURES = {
    "sum": "sum({g})",
    "product": "product({g})",
    "mean": "mean({g})",
    "largest": "max({g})",
    "smallest": "min({g})",
    "spread": "max({g}) - min({g})",
    "extremes-sum": "max({g}) + min({g})",
    "variety": "len(set({g}))",
    "digit-set": "set({g})",
    "tally": "count({kind}(c) for c in {g})",
}
_OF_TWO = {
    "consecutive": "consecutive({g})",
    "same": "same({g})",
    "repeat": "same({g})",
    "close": "max({g}) - min({g}) <= 1",
    "multiple": "max({g}) % min({g}) == 0",
    "same-parity": "even(sum({g}))",
    "odd-and-even": "odd(sum({g}))",
    "both": "all({kind}(c) for c in {g})",
}
# These are unclear when denied.
_OF_ANY = {
    "run": "consecutive({g})",
    "not repeat": "distinct({g})",
    "sum-of-others": "2 * max({g}) == sum({g})",
    "twice": "all(count({g}, value(c)) == 2 for c in {g})",
    "holds-clue": "any(c == clue for c in {g})",
}
_OF_A_PATH = {
    ("line", "monotonic"): "all(increasing(p) or increasing(reversed(p)) for p in paths)",
    ("thermo", "decrease"): "all(increasing(reversed(p)) for p in paths)",
    ("thermo", "consecutive"): "consecutive(cells)",
}
# A clue such as "12" lists its digits with no space between.
_LISTED = "[n // 10 ** i % 10 for n in clues for i in range(4) if n >= 10 ** i]"
_NONE_LISTED = f"not any(c == d for d in {_LISTED} for c in cells)"
_OF_A_VIEW = {
    "beside-digit": "set([p[i] for p in pairs(cells) for i in [0, 1] if p[1 - i] == {digit}]) == set("
    + _LISTED
    + ")",
    "first-of-parity": "first([c for c in cells if odd(c) == odd(clue)]) == clue",
}
_PROPERTIES = ("odd", "even", "prime", "square")
_COMPARISONS = {
    "is": "{} == {}",
    "atleast": "{} >= {}",
    "atmost": "{} <= {}",
    "more": "{} > {}",
    "less": "{} < {}",
    "multiple": "({}) % ({}) == 0",
    "off-by-one": "abs({} - {}) == 1",
    "ends-in": "({}) % 10 == {}",
}
_ACROSS = {"common": "same", "unique": "distinct"}
_OWN_RULES: dict[str, type[Rule]] = {"thermo": Thermo, "arrow": Arrow}


def as_formula(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    """None if we have no formula for it, or if it could mean two."""
    noun = statement.mark.noun
    holds = _OF_A_PATH.get((noun, statement.test)) if statement.over == "cells" else None
    holds = holds if holds and not statement.alternatives else _holds(statement, grid)
    if holds is None:
        return None
    if not noun:
        return [Unmarked(FormulaRule, {"holds": holds}, loose=False)]
    names = set(re.findall(r"\w+", holds))
    kinds: tuple[MarkKind, ...] = ("outside-arrow",) if statement.over == "diagonal" else ()
    kinds = ("quadruple",) if "corner" in statement.said else kinds
    adapter = with_clue if "clue" in names else adapters.all_marks if "marks" in names else without_clue
    if noun == "letter" or "clues" in names:
        adapter = with_any_label
    # It either says what the marks mean, or comes on top of what they usually do.
    defines = (
        noun in ("dot", "letter")
        or not names.isdisjoint(("clue", "clues", "bulb"))
        or statement.test == "decrease"
    )
    added = not defines and noun in ("cage", "thermo", "arrow")
    everywhere = added or statement.mark.everywhere or ("marks" in names and noun in ("line", "cage"))
    meaning = Meaning(
        FormulaRule, statement.mark.selector(*kinds), {"holds": holds}, adapter, everywhere=everywhere
    )
    return [meaning, Continuation(_OWN_RULES[noun])] if added and noun in _OWN_RULES else [meaning]


def with_clue(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    return with_any_label(mark, grid) if re.fullmatch(r"[0-9]{1,10}", mark.label) else []


def without_clue(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    """A clue that the formula ignores would go unchecked."""
    return [] if mark.label else with_any_label(mark, grid)


def with_any_label(mark: Mark, grid: Grid) -> list[dict[str, Any]]:
    return [{"marks": (MarkFacts.of(mark),)}]


def states_formula(findings: Sequence[Finding]) -> bool:
    return any(getattr(finding, "rule", None) is FormulaRule for finding in findings)


def quoting(finding: Finding, sentence: str) -> Finding:
    """A formula's messages quote the sentence that it was read from."""
    if isinstance(finding, Meaning | Unmarked) and finding.rule is FormulaRule:
        return replace(finding, fields={**finding.fields, "says": excerpt(sentence, _LONGEST_SAYING)})
    return finding


def _holds(statement: Statement, grid: Grid) -> str | None:
    said, key = statement.said, (statement.mark.noun, statement.over)
    if statement.test == "none-listed":
        return _NONE_LISTED if key == ("circle", "cells") and grid.digits[-1] <= _WIDEST else None
    if statement.test in _OF_A_VIEW:
        return (
            _OF_A_VIEW[statement.test].format(digit=said.last("number"))
            if grid.digits[-1] <= _WIDEST
            else None
        )
    template = _GROUPS.get(key) or _GROUP.get(key)
    sizes = [*said.all("width"), *said.all("place"), *said.last("size", ())]
    if (
        template is None
        or statement.test.startswith("may ")
        or not all(0 < size <= _WIDEST for size in sizes)
    ):
        return None
    crusts = said.all("crust") or (grid.digits[0], grid.digits[-1])
    selection = template.format(
        width=said.last("width"), size=said.last("size", (0, 0)), places=said.all("place"), crusts=crusts
    )
    if said.last("target") in _ACROSS:
        return _across(statement, selection, several=key in _GROUPS)
    group = "g" if key in _GROUPS else selection
    tests = [_test(each, statement, group, grid) for each in (statement, *statement.alternatives)]
    if not all(tests):
        return None
    if "two-cells" in said:
        return f"len(cells) == 2 and {tests[0]}" if key == ("cage", "cells") else None
    test = " or ".join(filter(None, tests))
    if statement.test.startswith("not ") and (statement.test != "not repeat" or _is_of_two(statement)):
        test = f"not ({test})"
    elif (
        not statement.mark.noun
        and statement.over not in ("blocks", "opposite")
        and "atleast" not in statement.test
    ):
        return None  # of all pairs in the grid, it is more likely about some marks that we missed
    return f"all({test} for g in {selection})" if key in _GROUPS else test


def _is_of_two(statement: Statement) -> bool:
    return statement.over in _IN_TWOS or statement.mark.noun in ("dot", "letter")


def _measure(statement: Statement, whole: Statement, group: str) -> str | None:
    name, said = statement.said.last("measure"), statement.said
    if whole.mark.noun in _IN_ONE_CELL and "corner" not in said and "of-neighbours" not in said:
        return None
    if name == "difference" and (_is_of_two(whole) or "two-cells" in said):
        name = "spread"
    if name == "median" and said.last("width") == 3:
        return f"sorted({group})[1]"
    return _MEASURES[name].format(g=group, kind=said.last("kind")) if name in _MEASURES else None


def _across(statement: Statement, selection: str, *, several: bool) -> str | None:
    """The same total, or a different one, in each group of a mark or else in each mark."""
    function, noun = _ACROSS[statement.said.last("target")], statement.mark.noun
    measure = _measure(statement, statement, "g")
    if (
        measure is None
        or statement.alternatives
        or statement.test.startswith("not ")
        or noun in ("", "arrow", "outside")
    ):
        return None
    if statement.over == "mirrored":
        return None  # a zipper's middle digit may or may not be that total
    return f"{function}({measure} for g in {selection if several else 'marks'})"


def _test(statement: Statement, whole: Statement, group: str, grid: Grid) -> str | None:
    """What must be true of a group, leaving out the denial. `whole` is the statement that it is an option of."""
    said, name = statement.said, statement.said.last("measure")
    denied = whole.test.startswith("not ")
    if "target" in said:
        return _comparison(statement, whole, group)
    if whole.mark.noun == "arrow":
        return None  # its circle may or may not be meant
    if _is_of_two(whole) and name in _OF_TWO and (denied or name != "repeat"):
        return _OF_TWO[name].format(g=group, kind=said.last("kind"))
    if name in _PROPERTIES and (whole.over == "cells" or not denied):
        return f"{'any' if denied else 'all'}({name}(c) for c in {group})"
    if name == "same-parity" and (not denied or whole.over != "cells"):
        return f"same(odd(c) for c in {group})"
    if name == "among" and not denied and (whole.mark.noun in _IN_ONE_CELL or "group" in said):
        listed = groups_named(statement, grid) if "group" in said else (statement.numbers,)
        return (listed and f"all(value(c) in {list(listed[0])} for c in {group})") or None
    if name == "at-end":
        function = "max" if said.last("extreme") == "largest" else "min"
        return f"{function}(cells[0], cells[-1]) == {function}(cells)" if whole.mark.noun == "line" else None
    if (whole.mark.noun in _IN_ONE_CELL and "corner" not in said) or (
        denied and statement.test != "not repeat"
    ):
        return None
    if statement.test in _OF_ANY:
        return _OF_ANY[statement.test].format(g=group)
    if name == "count":
        quotas = [dict(roles) for roles in said.all("quota")]
        relation = quotas[0].get("relation", "")
        counts = (
            _COMPARISONS[quota.get("relation", relation)].format(
                f"count({quota['kind']}(c) for c in {group})", quota.get("number", 1)
            )
            for quota in quotas
        )
        return " and ".join(counts) if relation else None
    if name == "groups" and "at-least" in said and (groups := groups_named(statement, grid)):
        return f"all(any(value(c) in some for c in {group}) for some in {[list(each) for each in groups]})"
    return None


def _comparison(statement: Statement, whole: Statement, group: str) -> str | None:
    said, noun = statement.said, whole.mark.noun
    target, relation = said.last("target"), said.last("relation", "is")
    if target == "neighbours":
        return _with_neighbours(statement, whole)
    if said.last("measure") == "each":
        test = _COMPARISONS[relation].format("c", said.last("number"))
        return None if whole.test.startswith("not ") or "whole" in said else f"all({test} for c in {group})"
    if said.last("measure") == "ratio" and _is_of_two(whole) and (target, relation) == ("number", "is"):
        ratios = [sorted(ratio) for ratio in said.all("ratio")] + [
            [1, number] for number in statement.numbers
        ]
        return " or ".join(f"{high} * min({group}) == {low} * max({group})" for low, high in ratios)
    if (measure := _measure(statement, whole, group)) is None or (noun == "arrow") != (
        target == "bulb" and noun != "dot"
    ):
        return None
    if target in _PROPERTIES:
        return f"{target}({measure})"
    if target == "number":
        numbers = statement.numbers
        if len(numbers) > 1:
            return f"{measure} in {numbers}" if relation == "is" else None
        return _COMPARISONS[relation].format(measure, numbers[0])
    value = {
        "clue": "clue" if noun in ("cage", "dot", "outside") or "corner" in said else None,
        "largest-squared": "max(cells) ** 2" if whole.over == "cells" else None,
        "bulb": {"arrow": "number(bulb)", "dot": "clue"}.get(noun),
        "length": "len(cells)" if noun in ("line", "thermo") and whole.over == "cells" else None,
    }.get(target)
    if relation == "remainder":
        return value and f"({measure}) % {said.last('modulus')} == {value}"
    return value and _COMPARISONS[relation].format(measure, f"2 * {value}" if "times" in said else value)


def _with_neighbours(statement: Statement, whole: Statement) -> str | None:
    """A marked cell, or each cell of a cage, beside the cells that share a side with it."""
    said, noun = statement.said, whole.mark.noun
    if whole.over != "cells" or whole.test.startswith("not "):
        return None
    if "of-neighbours" in said:
        measure = _measure(statement, whole, "neighbours(cell)")
        is_clear = noun in _IN_ONE_CELL and "orthogonal" in said and "outside" not in said
        return f"cell == {measure}" if measure and is_clear else None
    test = (
        "abs(c - n) == 1"
        if said.last("measure") == "consecutive"
        else _COMPARISONS[said.last("relation")].format("c", "n")
    )
    if noun == "cage" and "outside-cage" in said:
        return f"all({test} for c in cells for n in neighbours(c) - cells)"
    if noun in _IN_ONE_CELL - {"cell"} and "orthogonal" in said and "outside" not in said:
        return f"all({test} for c in cells for n in neighbours(c))"
    return None
