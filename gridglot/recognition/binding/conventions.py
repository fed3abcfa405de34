"""What every sudoku player knows without being told. This is the one place in binding that names variant rules."""

from collections.abc import Callable, Mapping, Set
from dataclasses import replace

from gridglot.recognition.binding.bound import Binding, OpenMeaning
from gridglot.recognition.claims import ClaimSource, Meaning, Unmarked
from gridglot.recognition.selectors import Selector
from gridglot.rules.cages import Killer, Product, Sum
from gridglot.rules.cells import Even, Maximum, Minimum, Odd
from gridglot.rules.houses import Diagonal, ExtraRegion
from gridglot.rules.outside import LittleKiller
from gridglot.rules.pairs import ROMAN, XV, Difference, GreaterThan, Ratio
from gridglot.rules.sets import Quadruple
from gridglot.rules.tipped_lines import Arrow, Between, Thermo
from gridglot.schema import REGISTRY, Mark, Rule
from gridglot.schema.colors import BLACK, color_name
from gridglot.schema.marks import MarkKind


def _colored(*names: str) -> Callable[[Mark], bool]:
    return lambda mark: color_name(mark.color or BLACK) in names


def _plain_dot(name: str) -> Callable[[Mark], bool]:
    return lambda mark: (
        _colored(name)(mark)
        and mark.frame in ("circle", "")
        and color_name(mark.outline or BLACK) in ("black", "grey")
    )


def _hollow_ends(mark: Mark) -> bool:
    return _colored("grey")(mark) and all(map(_colored("white"), mark.parts[1:]))


def _always(mark: Mark) -> bool:
    return True


_CONVENTIONS: dict[MarkKind, tuple[tuple[Callable[[Mark], bool], type[Rule], str], ...]] = {
    "thermometer": ((_colored("grey"), Thermo, "a grey line with a bulb is a thermometer"),),
    "arrow": ((_colored("grey", "black"), Arrow, "an arrow from a circle sums to it"),),
    "circle-line": ((_hollow_ends, Between, "a grey line with a circle on each end is a between line"),),
    "cage": ((_colored("black"), Killer, "a dashed cage is a killer cage"),),
    "dot": (
        (_plain_dot("white"), Difference, "a white dot joins consecutive digits"),
        (_plain_dot("black"), Ratio, "a black dot joins a digit and its double"),
    ),
    "letter": ((lambda mark: mark.label.upper() in ("X", "V"), XV, "X sums to 10 and V to 5"),),
    "inequality": ((_always, GreaterThan, "an inequality sign points to the smaller digit"),),
    "quadruple": ((lambda mark: bool(mark.label), Quadruple, "digits on a corner lie round it"),),
    "circle": ((_colored("grey"), Odd, "a grey circle is odd"),),
    "square": ((_colored("grey"), Even, "a grey square is even"),),
    "maximum": ((_always, Maximum, "chevrons that point out mark a maximum"),),
    "minimum": ((_always, Minimum, "chevrons that point in mark a minimum"),),
    "diagonal": ((_always, Diagonal, "a marked diagonal has no repeats"),),
    "outside-arrow": ((_always, LittleKiller, "a number with a diagonal arrow is that diagonal's sum"),),
}
# A plain circle or square is too weak a sign if the text defines any mark.
_WEAK_SIGNS = (Odd, Even)
_IF_REPEATS = "if digits may repeat in a cage, which the rules do not forbid"
# The sorts of mark of which a text may say that all are given.
RULE_OF_SORT: Mapping[str, type[Rule]] = {"white": Difference, "black": Ratio, "X": XV, "V": XV}


def conventional(marks: list[Mark], *, only_source: bool) -> list[Binding]:
    """A binding for each convention that some of these marks follow.

    `only_source` says that no sentence or rule set gives any mark a meaning.
    """
    following: dict[tuple[type[Rule], str], list[Mark]] = {}
    for mark in marks:
        for fits, rule, why in _CONVENTIONS.get(mark.kind, ()):
            if fits(mark) and (only_source or rule not in _WEAK_SIGNS):
                following.setdefault((rule, why), []).append(mark)
    return [
        Binding(
            Meaning(
                rule, Selector((found[0].kind,)), source=ClaimSource("convention", f"by convention, {why}")
            ),
            tuple(found),
        )
        for (rule, why), found in following.items()
    ]


def cage_meanings(selector: Selector, facts: Mapping[str, ClaimSource]) -> list[Meaning]:
    """Unless the text lets digits repeat, a cage that sums is a killer cage. If it is silent, that is in doubt."""
    if "product" in facts:
        distinct = [Meaning(ExtraRegion, selector, source=facts["distinct"])] if "distinct" in facts else []
        return [Meaning(Product, selector, source=facts["product"]), *distinct]
    total = facts.get("sum") or facts.get("killer")
    weak = total is None
    if "repeats" in facts and "distinct" not in facts:
        return [Meaning(Sum, selector, weak=weak, source=total or facts["repeats"])]
    killer = Meaning(Killer, selector, weak=weak, source=total or facts["distinct"])
    if "distinct" in facts or "killer" in facts:
        return [killer]
    otherwise = ((_IF_REPEATS, replace(killer, rule=Sum)),)
    return [OpenMeaning(Killer, selector, source=killer.source, otherwise=otherwise)]


def negative_claims(sorts: Set[str], source: ClaimSource) -> list[Unmarked]:
    """What follows when all marks of some sorts are given."""
    claims = [
        Unmarked(REGISTRY[rule.negative_kind], source=source)
        for sort, rule in RULE_OF_SORT.items()
        if sort in sorts and sort not in ROMAN
    ]
    if totals := tuple(sorted(ROMAN[sort] for sort in sorts if sort in ROMAN)):
        claims.append(Unmarked(REGISTRY[XV.negative_kind], {"totals": totals}, loose=False, source=source))
    return claims
