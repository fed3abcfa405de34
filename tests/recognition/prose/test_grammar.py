"""The grammar as data: each production's example, and what becomes of a sentence when a word is changed."""

import random
import re

import pytest

from gridglot.formulas import parse
from gridglot.parsing import Grammar, Matcher
from gridglot.recognition.claims import Meaning, Unmarked
from gridglot.recognition.prose.grammar import english
from gridglot.recognition.prose.reader import read_prose
from gridglot.rules.formula import FormulaRule
from tests.recognition.boards import GRID

PRODUCTIONS = [production for group in english().productions.values() for production in group]


def test_each_production_matches_its_example():
    grammar = Grammar("", english().lexicon)
    grammar.productions = {**english().productions, **{f"<{i}>": [p] for i, p in enumerate(PRODUCTIONS)}}
    unmatched = [
        production.example
        for index, production in enumerate(PRODUCTIONS)
        if not Matcher(grammar, grammar.lexicon.tokens(production.example)).whole(f"<{index}>")
    ]
    assert unmatched == []


def test_each_name_is_used():
    used = set(re.findall(r"<[\w-]+>", " ".join(production.pattern for production in PRODUCTIONS)))
    assert english().productions.keys() - used == {"<clause>", "<outline>", "<relation>"}


def claims(text):
    found = [sentence.claims for sentence in read_prose(text, GRID)]
    return None if None in found else [claim for own in found for claim in own]


def meaning(text):
    """Without the sentence itself, which a formula quotes."""
    found = claims(text)
    return found and sorted({re.sub(r"'says': .*?}", "", repr(claim)) for claim in found})


def test_each_formula_of_an_example_can_be_parsed():
    found = [claim for production in PRODUCTIONS for claim in claims(production.example) or ()]
    formulas = {c.fields["holds"] for c in found if type(c) in (Meaning, Unmarked) and c.rule is FormulaRule}
    assert len(formulas) > 15
    assert all(parse(formula).names for formula in formulas)


SENTENCES = [
    "Entries on a thermometer rise from the bulb",
    "Entries on an arrow add up to the entry in its circle",
    "Entries in a cage total the clue",
    "Entries do not repeat in a cage",
    "Neighbouring entries on a green line differ by at least 5",
    "A purple line holds a set of consecutive entries in any order",
    "Entries linked by a white dot are consecutive",
    "If there is a black dot between two cells, one of them is twice the other",
    "Entries linked by an X total 10",
    "An entry in a grey circle is odd",
    "Entries on a grey line read the same in both directions",
    "Box borders cut a blue line into segments with equal totals",
    "Entries on a line are between the entries in the circles at its ends",
    "Entries in a circle appear in the four cells around it",
    "Cells a knight's move apart cannot hold the same entry",
    "Orthogonally adjacent entries are never consecutive",
    "A clue outside the grid totals the entries between the 1 and the 9",
    "A clue outside the grid totals the entries on the marked diagonal",
    "The inequality sign points to the smaller entry",
    "Entries on a red line alternate between odd and even",
    "Any three adjacent cells on a teal line hold one of 147, one of 258 and one of 369",
    "A circled entry shows how many circles hold that entry",
    "Entries in a cage total a multiple of 3",
    "A circled entry counts the odd surrounding entries",
    "Cages that share a side have different totals",
    "A 7 is never orthogonally adjacent to an even entry",
    "All white dots are drawn",
    "Anti-knight rules apply",
    "Classic sudoku rules apply",
    "Have fun",
]
INSERTED = {
    "a negation": ["not", "never", "no", "cannot", "without", "non"],
    "a number": ["3", "7", "12", "three", "2nd", "1:3", "/ 2"],
    "a direction": ["horizontally", "vertically", "diagonally", "left", "above", "backwards", "clockwise"],
    "a quantifier": ["some", "most", "at most one", "at least two", "half", "sometimes", "perhaps", "exactly three"],
    "an unknown word": ["goblin", "usually", "unless", "except", "≈", "wrongly"],
    "a property": ["prime", "odd", "double", "largest"],
}  # fmt: skip


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_word_that_is_put_in_changes_the_meaning_or_leaves_none(sentence):
    before, words, chance = meaning(sentence), sentence.split(), random.Random(sentence)
    assert before is not None
    unchanged = []
    for at in range(len(words) + 1):
        for options in INSERTED.values():
            for word in options:
                changed = " ".join([*words[:at], word, *words[at:]])
                if meaning(changed) == before:
                    unchanged.append(changed)
    # Two at once, since a word may be harmless only beside another.
    pool = [word for options in INSERTED.values() for word in options]
    for _ in range(30):
        twice = list(words)
        for word in chance.sample(pool, 2):
            twice.insert(chance.randrange(len(twice) + 1), word)
        if meaning(" ".join(twice)) == before:
            unchanged.append(" ".join(twice))
    assert unchanged == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Entries on a thermometer rise from the [bulb] to the [tip]",
        "The entries on the [line] are between the entries in the [circles]",
        "The entry in the [circle] is the total of the entries on the [arrow]",
        "Entries in [a circle] appear in [the four cells around it]",
        "Entries linked by [an X] total 10, and entries linked by [a V] total 5",
        "Grey circles hold [odd] entries, and grey squares hold [even] entries",
        "Entries in [grey cells] are greater than entries in [orthogonally adjacent white cells]",
        "The inequality sign points from the [larger] entry to the [smaller] entry",
        "Each 5 has a [1] directly above it or a [9] directly below it",
        "[Taller] buildings hide [shorter] ones",
        "[All white dots] are [drawn]",
    ],
)
def test_parts_that_are_swapped_change_the_meaning_or_leave_none(sentence):
    start, first, middle, second, end = re.split(r"[\[\]]", sentence)
    before = meaning(start + first + middle + second + end)
    assert before is not None
    assert meaning(start + second + middle + first + end) != before
