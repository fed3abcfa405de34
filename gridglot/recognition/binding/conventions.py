"""What a mark means when nothing says: the looks that every sudoku player knows."""

from collections.abc import Callable

from gridglot.recognition.meanings import Meaning, Selector
from gridglot.rules.cages import Killer
from gridglot.rules.cells import Even, Maximum, Minimum, Odd
from gridglot.rules.houses import Diagonal
from gridglot.rules.outside import LittleKiller
from gridglot.rules.pairs import XV, Difference, GreaterThan, Ratio
from gridglot.rules.sets import Quadruple
from gridglot.rules.tipped_lines import Arrow, Between, Thermo
from gridglot.schema import Mark, Rule
from gridglot.schema.colors import BLACK, color_name
from gridglot.schema.marks import MarkKind


def _colored(*names: str) -> Callable[[Mark], bool]:
    return lambda mark: color_name(mark.color or BLACK) in names


def _plain_dot(name: str) -> Callable[[Mark], bool]:
    return lambda mark: (
        _colored(name)(mark)
        and mark.frame != "square"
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


def conventional(marks: list[Mark], *, wordless: bool) -> list[Meaning]:
    """A meaning, with its marks, for each convention that some of these marks follow.

    A plain circle or square is too weak a sign unless the text is `wordless` about every mark.
    """
    meanings: dict[type[Rule], Meaning] = {}
    for mark in marks:
        for fits, rule, why in _CONVENTIONS.get(mark.kind, ()):
            if fits(mark) and (wordless or rule not in (Odd, Even)):
                if rule not in meanings:
                    evidence = f"by convention, {why}"
                    meanings[rule] = Meaning(
                        rule, Selector((mark.kind,)), basis="convention", evidence=evidence
                    )
                meanings[rule].marks.append(mark)
    return list(meanings.values())
