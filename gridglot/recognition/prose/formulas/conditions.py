"""What a statement says of one group of cells, as a formula. Its denial is left to the caller."""

from gridglot.recognition.prose.digit_groups import groups_named
from gridglot.recognition.prose.statements import IN_ONE_CELL, PROPERTIES, Statement
from gridglot.schema import Grid

_IN_TWOS = frozenset(
    "steps pairs mirrored orthogonal horizontal vertical diagonally knight king opposite slope-steps crossed".split()
)
# A clue such as "12" lists its digits with no space between.
LISTED = "[n // 10 ** i % 10 for n in clues for i in range(4) if n >= 10 ** i]"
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
    "same-remainder": "same(c % {modulus} for c in {g})",
    "coprime": "gcd(min({g}), max({g})) == 1",
    "both": "all({kind}(c) for c in {g})",
}
# These are unclear when denied.
_OF_ANY = {
    "run": "consecutive({g})",
    "sum-of-others": "2 * max({g}) == sum({g})",
    "twice": "all(count({g}, value(c)) == 2 for c in {g})",
    "includes": f"all(count({{g}}, d) >= count({LISTED}, d) for d in {LISTED})",
    "holds-clue": "any(c == clue for c in {g})",
}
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
_MEDIAN_OF = 3
LARGEST_FIGURE = 9


def condition(statement: Statement, group: str, grid: Grid) -> str | None:
    said, name, denied = statement.said, statement.said.last("measure"), statement.is_denied
    if "as-number" in said:
        return f"{name}(number({group}))" if name in PROPERTIES and "target" not in said else None
    if "target" in said:
        return _comparison(statement, group)
    if statement.mark.noun == "arrow":
        return None  # its circle may or may not be meant
    if _is_of_two(statement) and name in _OF_TWO and (denied or name != "repeat"):
        return _OF_TWO[name].format(g=group, kind=said.last("kind"), modulus=said.last("modulus"))
    if name == "both" and statement.over == "straight-runs":
        return _OF_TWO[name].format(g=group, kind=said.last("kind"))
    if name == "run" and statement.over == "straight-runs":
        return _OF_ANY[name].format(g=group)
    if name in PROPERTIES and (statement.over == "cells" or not denied):
        return f"{'any' if denied else 'all'}({name}(c) for c in {group})"
    if name == "among" and not denied:
        return _among(statement, group, grid)
    if _is_one_cell(statement):
        return None
    if name == "repeat" and denied:
        return f"len(set({group})) < len({group})"
    if name == "same-parity" and (not denied or statement.over != "cells"):
        return f"same(odd(c) for c in {group})"
    return None if denied else _of_several(statement, group, grid)


def _of_several(statement: Statement, group: str, grid: Grid) -> str | None:
    said, name = statement.said, statement.said.last("measure")
    if name == "at-end" and statement.mark.noun == "line":
        function = "max" if said.last("extreme") == "largest" else "min"
        return f"{function}(cells[0], cells[-1]) == {function}(cells)"
    if (
        name == "in-turns"
        and (statement.mark.noun, statement.over) == ("line", "cells")
        and (groups := groups_named(statement, grid))
    ):
        low, high = (list(each) for each in groups)
        return f"all(min(g) in {low} and max(g) in {high} for g in pairs(cells))"
    if name == "includes" and grid.digits[-1] > LARGEST_FIGURE:
        return None
    if name == "count":
        return _quotas(statement, group)
    if name == "groups" and "at-least" in said and (groups := groups_named(statement, grid)):
        return f"all(any(value(c) in some for c in {group}) for some in {[list(each) for each in groups]})"
    return _OF_ANY[name].format(g=group) if name in _OF_ANY else None


def _is_of_two(statement: Statement) -> bool:
    return statement.over in _IN_TWOS or statement.mark.noun in ("dot", "letter")


def _is_one_cell(statement: Statement) -> bool:
    return statement.mark.noun in IN_ONE_CELL and "corner" not in statement.said


def _among(statement: Statement, group: str, grid: Grid) -> str | None:
    """Of a longer mark, "holds 1 or 9" may ask for just one such digit."""
    if "group" in statement.said:
        digits = next(iter(groups_named(statement, grid) or ()), ())
    else:
        digits = tuple(statement.numbers) if _is_one_cell(statement) else ()
    return f"all(value(c) in {list(digits)} for c in {group})" if digits else None


def _quotas(statement: Statement, group: str) -> str | None:
    """A bare "one odd digit" may mean exactly one or at least one, so the first must say which."""
    quotas = [dict(roles) for roles in statement.said.all("quota")]
    if (first := quotas[0].get("relation")) is None:
        return None
    counts = (
        _COMPARISONS[quota.get("relation", first)].format(
            _MEASURES["tally"].format(kind=quota["kind"], g=group), quota.get("number", 1)
        )
        for quota in quotas
    )
    return " and ".join(counts)


def measure(statement: Statement, group: str) -> str | None:
    name, said = statement.said.last("measure"), statement.said
    if _is_one_cell(statement) and "of-neighbours" not in said:
        return None
    if name == "difference" and (_is_of_two(statement) or "two-cells" in said):
        name = "spread"
    if name == "median" and said.last("width") == _MEDIAN_OF:
        return f"sorted({group})[1]"
    return _MEASURES[name].format(g=group, kind=said.last("kind")) if name in _MEASURES else None


def _comparison(statement: Statement, group: str) -> str | None:
    said, numbers = statement.said, statement.numbers
    name, target, relation = said.last("measure"), said.last("target"), said.last("relation", "is")
    # An arrow is compared with its circle, or else it is unclear whether the circle counts.
    if statement.mark.noun == "arrow" and target != "bulb":
        return None
    if target == "neighbours":
        return _with_neighbours(statement)
    if name == "each":
        is_clear = not statement.is_denied and ("whole" not in said or _is_one_cell(statement))
        return f"all({_COMPARISONS[relation].format('c', numbers[0])} for c in {group})" if is_clear else None
    if name == "ratio" and _is_of_two(statement) and (target, relation) == ("number", "is"):
        ratios = [*map(sorted, said.all("ratio")), *([1, number] for number in numbers)]
        return " or ".join(f"{high} * min({group}) == {low} * max({group})" for low, high in ratios)
    if (measured := measure(statement, group)) is None:
        return None
    if target in PROPERTIES:
        return f"{target}({measured})"
    if len(numbers) > 1:
        return f"{measured} in {numbers}" if relation == "is" else None
    if (value := _target(statement)) is None:
        return None
    if relation == "remainder":
        return f"({measured}) % {said.last('modulus')} == {value}"
    return _COMPARISONS[relation].format(measured, value)


def _target(statement: Statement) -> str | None:
    said, noun = statement.said, statement.mark.noun
    has_clue = noun in ("cage", "dot", "outside") or "corner" in said
    is_whole_line = noun in ("line", "thermo") and statement.over == "cells"
    value = {
        "number": str(said.last("number")),
        "clue": "clue" if has_clue else None,
        "bulb": {"arrow": "number(bulb)", "dot": "clue"}.get(noun),
        "length": "len(cells)" if is_whole_line else None,
        "largest-squared": "max(cells) ** 2" if is_whole_line else None,
    }.get(said.last("target"))
    return f"2 * {value}" if value and "times" in said else value


def _with_neighbours(statement: Statement) -> str | None:
    """A marked cell, or each cell of a cage, beside the cells that share a side with it."""
    said, noun = statement.said, statement.mark.noun
    if statement.over != "cells" or statement.is_denied:
        return None
    # A plain "adjacent" may or may not take in the diagonal neighbours.
    is_clear = _is_one_cell(statement) and "orthogonal" in said and "outside" not in said
    if "of-neighbours" in said:
        measured = measure(statement, "neighbours(cell)")
        return f"cell == {measured}" if measured and is_clear else None
    if said.last("measure") == "consecutive":
        test = "abs(c - n) == 1"
    else:
        test = _COMPARISONS[said.last("relation")].format("c", "n")
    if noun == "cage" and "outside-cage" in said:
        return f"all({test} for c in cells for n in neighbours(c) - cells)"
    return f"all({test} for n in neighbours(cell) for c in cells)" if is_clear and noun != "cell" else None
