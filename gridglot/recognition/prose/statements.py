"""The roles of a regular clause, as statements: of which groups of cells it speaks, and what it says of each."""

from itertools import pairwise, product
from typing import NamedTuple

from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.mark_phrases import MarkPhrase, one_phrase

# The selections that need no mark.
_OF_THE_GRID = frozenset(
    """knight king orthogonal diagonally horizontal vertical disjoint blocks unmarked opposite
    straight-runs slopes slope-steps""".split()
)
_ON_EDGES = frozenset(("dot", "letter"))
IN_ONE_CELL = frozenset(("circle", "square", "diamond", "cell", "chevrons"))
_OF_EACH_DIGIT = frozenset(
    (
        "not repeat",
        "may repeat",
        "between",
        "none-listed",
        "each more neighbours",
        "each less neighbours",
        "consecutive is neighbours",
        "holds-clue",
    )
)
# "Equal or consecutive" is one test.
_CLOSE = ({"same", "consecutive"}, {"repeat", "consecutive"})
PROPERTIES = ("odd", "even", "prime", "square")
_ONLY_OF_LINES = ("alternate", "palindrome")
_USUAL_BANS = ("not consecutive", "not sum is number", "not ratio is number", "not difference is number")
_OF_A_WHOLE_LINE = ("run", "any-order", "not repeat", "palindrome")
_OF_THE_SUBJECT = (
    "mark",
    "over",
    "width",
    "size",
    "place",
    "crust",
    "outline",
    "slope",
    "one-box",
    "as-number",
)
_GLOSS = (("gloss", True),)
_IDLE_TESTS = frozenset(("any-order", "may nothing"))
_THREE = 3
_NO_MARK = MarkPhrase()
_LINES = frozenset(("line", "thermo", "arrow"))


class Context(NamedTuple):
    """What earlier clauses have spoken of."""

    mark: MarkPhrase = _NO_MARK
    near: bool = False  # it comes from this sentence or from a heading, so "a line" is the same line
    over: str = "cells"  # what "they" are


class Statement(NamedTuple):
    mark: MarkPhrase
    over: str
    test: str  # such as "not repeat" or "difference atleast number"
    said: Said
    siblings: tuple[str, ...] = ()  # the tests that the clause makes beside this one
    alternatives: tuple["Statement", ...] = ()  # after "or"; they share its denial

    @property
    def is_denied(self) -> bool:
        return self.test.startswith("not ")

    @property
    def numbers(self) -> list[int]:
        return self.said.all("number")


def mark_of(said: Said, context: Context) -> MarkPhrase | None:
    """The marks that a clause names, with what it leaves unsaid taken from the context."""
    own = one_phrase(map(MarkPhrase.of, said.all("mark")))
    if own is None or not own.noun:
        return own
    if context.near or own.referring or "may" in said or "segments" in said.all("over"):
        return own.joined(context.mark) or own
    return own


def statements_of(clause: Said, context: Context) -> list[Statement] | None:
    """One for each predicate, selection and mark; None if the roles don't fit together."""
    shared = tuple(role for role in clause.roles if role[0] not in ("says", "alternative"))
    predicates = [Said(shared + roles) for roles in clause.all("says") if roles != _GLOSS] or [clause]
    # In "A clue is the sum of its cage, which cannot repeat", the last predicate has its own measure.
    subject = tuple(role for role in shared if role[0] in _OF_THE_SUBJECT)
    predicates += [Said(subject + roles) for roles in clause.all("then") if roles != _GLOSS]
    tests = tuple(map(_test, predicates))
    alternatives = [Said(shared + roles) for roles in clause.all("alternative")]
    if not _is_unambiguous(clause, tests, alternatives):
        return None
    if len(alternatives) == 1 and {predicates[0].last("measure"), alternatives[0].last("measure")} in _CLOSE:
        kept = tuple(role for role in predicates[0].roles if role[0] != "measure")
        predicates, alternatives = [Said((*kept, ("measure", "close"))), *predicates[1:]], []
        tests = tuple(map(_test, predicates))
    statements = []
    earlier = MarkPhrase()
    for said, test in zip(predicates, tests, strict=True):
        mark = mark_of(said, context)
        if not test or mark is None or not (selections := _selections(said, context)):
            return None
        # In "Digits cannot repeat in a cage, and sum to its clue", the first predicate names the mark.
        mark = earlier = mark if mark.noun else earlier
        for each, over in product((mark, *map(MarkPhrase.of, said.all("also"))), selections):
            others = tuple(Statement(each, over, test, other) for other in alternatives)
            placed = _placed(Statement(each, over, test, said, tests, others), context)
            if placed is None:
                return None
            statements.append(placed)
    if "may-repeat" in clause:
        statements.append(statements[0]._replace(over="cells", test="may repeat", alternatives=()))
    return statements


def _is_unambiguous(clause: Said, tests: tuple[str, ...], alternatives: list[Said]) -> bool:
    """Whether it is clear how far each "not" and "or" reaches."""
    firm = [test for test in tests if test not in _IDLE_TESTS]
    if "as-number" not in clause and any(
        other.last("measure") in (*PROPERTIES, "each", "among") for other in alternatives
    ):
        return False  # "odd or prime" may be of each digit or of all together
    if any(test.startswith("each ") and test.endswith(" number") for test in firm[1:]):
        return False  # "differ by at least 3 and at most 4"
    if alternatives and firm[:1] == ["not repeat"] and alternatives[0].last("measure") != "consecutive":
        return False
    if alternatives:
        return len(firm) == 1 and not any("not" in other or "may" in other for other in alternatives)
    if "denied" in clause:
        return len(firm) <= 1
    # "Do not repeat and sum to 10" is a set phrase; "are not odd and sum to 10" has two senses.
    pairs = pairwise(firm)
    return not any(
        a.startswith("not ") and a != "not repeat" and not b.startswith(("not ", "may ")) for a, b in pairs
    )


def _test(said: Said) -> str:
    """Empty if it has two negations or two measures."""
    negations = len(said.all("not")) + ("denied" in said)
    measures = set(said.all("measure"))
    if negations > 1 or len(measures) != 1 or ("may" in said and "not" in said):
        return ""
    mood = "not" if negations else "may" if "may" in said else ""
    if "any-order" in measures:
        mood = ""
    target = said.last("target")
    return " ".join(filter(None, (mood, measures.pop(), target and said.last("relation", "is"), target)))


def _selections(said: Said, context: Context) -> list[str]:
    """Several only for "a king's or knight's move"; none if the clause selects in two ways at once."""
    overs = list(dict.fromkeys(said.all("over")))
    if "slope" in said:
        return ["slope-steps"] if overs == ["steps"] else [] if overs else ["slopes"]
    if not overs:
        return [context.over if "same-subject" in said else "cells"]
    if "across" in said:
        return said.all("across") if overs in (["steps"], ["orthogonal"]) else []
    if len(overs) == 1 or set(overs) == {"king", "knight"}:
        return overs
    if set(overs) == {"segments", "boxes"}:
        return ["boxes"]
    return ["steps"] if set(overs) == {"steps", "joined"} else []


def _placed(statement: Statement, context: Context) -> Statement | None:
    """Settles the words whose sense depends on the mark, such as "adjacent" and "joined by"."""
    mark, over, said = statement.mark, statement.over, statement.said
    if not mark.noun:
        # A ban on "adjacent digits" is one on the whole grid, unless it stands under a heading.
        is_ban = statement.test in _USUAL_BANS and "in-turn" not in said and "same-subject" not in said
        if over == "domino" or (over == "steps" and is_ban and not (context.near and context.mark.noun)):
            over = "orthogonal"
        elif over not in _OF_THE_GRID:
            mark = context.mark
    mark = _with_noun(mark, statement)
    if mark.noun in _ON_EDGES and over in ("joined", "steps"):
        over = "cells"
    elif over == "joined" and mark.noun in _LINES:
        # "A line joins a set of consecutive digits" is of the whole line.
        over = "cells" if "by-mark" in said and statement.test in _OF_A_WHOLE_LINE else "steps"
    if "parts" in said:
        mark = mark._replace(parts=said.last("parts"))
    if "unlabelled" in said:
        mark = mark._replace(label="")
    alternatives = tuple(other._replace(mark=mark, over=over) for other in statement.alternatives)
    placed = Statement(mark, over, statement.test, said, statement.siblings, alternatives)
    return placed if _follows(placed, context) and _suits_its_mark(placed) else None


def _with_noun(mark: MarkPhrase, statement: Statement) -> MarkPhrase:
    """What is said of a mark may show which mark it is."""
    if "from-bulb" in statement.said and mark.noun in ("", "line"):
        return mark._replace(noun="thermo")
    if not mark.noun and mark.colors and statement.test in _ONLY_OF_LINES:
        return mark._replace(noun="line")
    if statement.over == "joined" and mark.noun in ("circle", "square") and "beside" not in statement.said:
        return mark._replace(noun="dot")
    return mark


def _follows(statement: Statement, context: Context) -> bool:
    """Whether a clause that leaves words out has a clause before it that gives them."""
    said = statement.said
    if "elided" in said:
        return context.near and context.mark.noun == statement.mark.noun and statement.mark.noun in _ON_EDGES
    return context.near or "fragment" not in said


def _suits_its_mark(statement: Statement) -> bool:
    """Some words are clear only of a mark in one cell, or only of one between two."""
    said, noun, test = statement.said, statement.mark.noun, statement.test
    if ("two" in said or "beside" in said) and noun not in _ON_EDGES:
        return False
    if said.last("long", said.last("width")) != said.last("width"):
        return False  # "a set of five consecutive digits" also says how long the line is
    if "of-three" in said and said.last("width") != _THREE:
        return False
    if "shown" in said and statement.is_denied:
        return False  # "Cages do not show their sums" bans no sum
    if "different-marks" in said:
        return noun in IN_ONE_CELL and test == "not repeat"
    if noun in IN_ONE_CELL:
        return True
    is_property = "as-number" not in said and "target" not in said and said.last("measure") in PROPERTIES
    is_of_all = statement.over == "cells"
    unclear = (
        "within-cell" in said,
        # "A cage is even" may speak of its total.
        is_property and "whole" in said and "of-digits" not in said,
        # "Each cage holds a different digit" compares cages.
        is_of_all and "one-each" in said,
        # "A cage holds an odd digit" may mean one of them or all.
        "single" in said and (is_property or (is_of_all and test not in _OF_EACH_DIGIT)),
    )
    return not any(unclear)
