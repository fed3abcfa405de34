import json

import pytest

import gridglot
from gridglot import GridglotError, Solution
from tests.verification.puzzles import NINE, OTHER, SHADING, SMALL, layered, sudoku

PUZZLE = sudoku(4, givens={"R1C1": 1})


def spaced(rows, between=" ", joint="\n"):
    return joint.join(between.join(row) for row in rows)


def lists(rows):
    return json.dumps([[int(digit) for digit in row] for row in rows])


def latex(rows, joint):
    return (
        r"\begin{array}{|cc|cc|}"
        + joint
        + spaced(rows, " & ", r" \\ \hline" + joint)
        + joint
        + r"\end{array}"
    )


FORMS = {
    "a sentence": lambda rows: f"So the answer is {''.join(rows)}.",
    "groups in a sentence": lambda rows: f"The rows are {', '.join(rows)}.",
    "cells in a sentence": lambda rows: f"I get {spaced(rows, ' ', ' ')}, I think.",
    "bold": lambda rows: f"**{''.join(rows)}**",
    "bold in a sentence": lambda rows: f"It is **{''.join(rows)}**.",
    "bold rows": lambda rows: "\n".join(f"**{row}**" for row in rows),
    "bold cells": lambda rows: spaced(rows).replace("1", "**1**"),
    "code": lambda rows: f"Answer: `{''.join(rows)}`",
    "boxed": lambda rows: rf"Hence $\boxed{{{''.join(rows)}}}$.",
    "boxed text": lambda rows: rf"\[ \boxed{{\text{{{' '.join(rows)}}}}} \]",
    "boxed lists": lambda rows: rf"\boxed{{{lists(rows)}}}",
    "an array": lambda rows: "$$\n" + latex(rows, "\n") + "\n$$",
    "an array on one line": lambda rows: f"The grid is $\\boxed{{{latex(rows, ' ')}}}$, as wanted.",
    "a matrix": lambda rows: r"A = \begin{pmatrix}" + spaced(rows, "&", r"\\") + r"\end{pmatrix}",
    "bold in an array": lambda rows: latex(rows, "\n").replace("1", r"\mathbf{1}"),
    "numbered rows": lambda rows: "\n".join(f"{n}. {' '.join(row)}" for n, row in enumerate(rows, 1)),
    "numbered groups": lambda rows: "\n".join(f"{n}. {row}" for n, row in enumerate(rows, 1)),
    "bullets": lambda rows: "\n".join(f"- {' '.join(row)}" for row in rows),
    "bold labels": lambda rows: "\n".join(f"* **Row {n}:** {', '.join(row)} ✓" for n, row in enumerate(rows, 1)),
    "labels on one line": lambda rows: "; ".join(f"Row {n}: {' '.join(row)}" for n, row in enumerate(rows, 1)),
    "rows with remarks": lambda rows: "\n".join(f"{' '.join(row)} (all different)" for row in rows),
    "rows after words": lambda rows: f"My answer: {spaced(rows)}",
    "a quotation": lambda rows: "\n".join(f"> {row}" for row in rows),
    "lists in a sentence": lambda rows: f"The grid is {lists(rows)}. Done!",
    "an assignment": lambda rows: "```python\ngrid = " + lists(rows).replace("], ", "],\n    ") + "\n```",
    "escaped line ends": lambda rows: spaced(rows, " ", "\\n"),
    "JSON with other keys": lambda rows: json.dumps({"size": 4, "reasoning": "easy", "final_answer": rows}),
    "a user's digits in .sdx": lambda rows: spaced(rows).replace("2", "u2"),
    "a heading": lambda rows: f"## Solution: {''.join(rows)}",
    "a bold sentence": lambda rows: f"**Final Answer: {' '.join(rows)}**",
    "groups with dashes": lambda rows: f"The answer is {'-'.join(rows)}",
    "italic labels": lambda rows: "\n".join(f"{n}. *Row {n}:* {row} - valid" for n, row in enumerate(rows, 1)),
    "labels with dashes": lambda rows: "\n".join(f"Row {n} - {' '.join(row)} (R{n})" for n, row in enumerate(rows, 1)),
    "paragraphs": lambda rows: "".join(f"<p>{'&nbsp;'.join(row)}</p>" for row in rows),
    "an end token": lambda rows: spaced(rows) + "<|im_end|>",
    "special tokens": lambda rows: f"<|begin_of_box|>{''.join(rows)}<|end_of_box|>",
}  # fmt: skip


@pytest.mark.parametrize("rows", [SMALL, NINE], ids=["4", "9"])
@pytest.mark.parametrize("form", FORMS)
def test_a_reply_is_read_as_it_is_written(form, rows):
    report = gridglot.verify(sudoku(len(rows)), FORMS[form](rows))
    assert (report.solution, report.notes) == (Solution(digits=rows), ())


@pytest.mark.parametrize("form", FORMS)
def test_the_grid_marked_as_final_counts(form):
    reply = f"First try:\n{spaced(OTHER)}\nNo. **Final answer:**\n{FORMS[form](SMALL)}"
    report = gridglot.verify(PUZZLE, reply)
    assert report.solution == Solution(digits=SMALL)
    assert report.notes[0].startswith("The answer holds 2 different grids")


DRAFT, RIGHT = spaced(OTHER), spaced(SMALL)


@pytest.mark.parametrize(
    ("reply", "note"),
    [
        (f"<think>\n{DRAFT}\n</think>\n{RIGHT}", None),
        (f"{DRAFT}\nno</think>{RIGHT}", None),
        (f"<answer>{DRAFT}</answer> oops\n<answer>\n{RIGHT}</answer>", "the last tagged one, at line 5"),
        (f"<answer>\n{RIGHT}\n</answer>\nOr was it\n{DRAFT}", "the last tagged one"),
        (f"{DRAFT}\nThe final solution is:\n\n{RIGHT}\nBy columns:\n{DRAFT}", "marked as final, at line 7"),
        (f"Final answer: {DRAFT}\nWait.\n## Final grid\n```\n{RIGHT}\n```", "marked as final"),
        (f"Draft {lists(OTHER)}, final answer {lists(SMALL)}", "marked as final"),
        (f"R1C2 = 3\nNo.\nFinal:\n{RIGHT}", None),
        (f"R1C2 = 3\nThat fails, and row 2 is\n3 4 1 2\nSo we get\n{RIGHT}", "working round it"),
        (f"{RIGHT}\nColumn 1: 1 3 2 4\nColumn 2: 2 4 1 3", None),
        (f"Puzzle: https://sudokupad.app/abc123\n<ANSWER>{''.join(SMALL)}</ANSWER>", None),
    ],
)
def test_a_note_says_which_grid_was_taken(reply, note):
    report = gridglot.verify(PUZZLE, reply, offline=True)
    assert report.solution == Solution(digits=SMALL)
    assert note in report.notes[0] if note else not report.notes


@pytest.mark.parametrize(
    "reply",
    [
        f"{DRAFT}\nor\n{RIGHT}",
        f"This is not the final answer:\n{DRAFT}\nNext:\n{RIGHT}",
        f"I will give the final answer at the end. Let us start by trying the top row in its usual order."
        f"\n{DRAFT}\nNo.\n{RIGHT}",
        f"{lists(OTHER)}\nBetter:\n{lists(SMALL)}",
    ],
)
def test_with_no_cue_the_last_wins_only_if_that_is_asked_for(reply):
    with pytest.raises(GridglotError, match="ask for the last one") as refusal:
        gridglot.verify(PUZZLE, reply)
    assert refusal.value.code == "several-answers"
    report = gridglot.verify(PUZZLE, reply, last_wins=True)
    assert (report.solution, "the last one" in report.notes[0]) == (Solution(digits=SMALL), True)


def test_the_last_version_of_several_layers():
    shading = "\n".join(SHADING)
    reply = f"{DRAFT}\nShading\n....\n....\n..##\n..##\nNo, rather:\n{RIGHT}\nShading\n{shading}"
    assert gridglot.verify(layered(), reply, last_wins=True).solution == Solution(
        digits=SMALL, shading=SHADING
    )


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (f"{RIGHT}\nFinal answer:\n{RIGHT[:-8]}", "bad-answer"),
        (f"{RIGHT}\nFinal answer: {''.join(SMALL)[1:]}", "bad-answer"),
        (f"<answer>{RIGHT}</answer>\n<answer>{RIGHT[:-8]}", "bad-answer"),
        (f"{RIGHT}\nFinal answer: there is no solution.", "no-answer"),
        (f"<think>Perhaps\n{RIGHT}", "no-answer"),
        ("I cannot solve this.", "no-answer"),
        ("", "no-answer"),
    ],
)
@pytest.mark.parametrize("last_wins", [False, True])
def test_a_draft_does_not_stand_in_for_a_faulty_answer(reply, code, last_wins):
    with pytest.raises(GridglotError) as refusal:
        gridglot.verify(PUZZLE, reply, last_wins=last_wins)
    assert refusal.value.code == code


@pytest.mark.parametrize("format", ["sudokupad", "fpuzzles", "penpa"])
def test_a_links_key_does_not_stand_in_for_an_answer(format):
    link = gridglot.convert(PUZZLE, format, solution=Solution(digits=SMALL)).text
    wrong = "1234341221434312"
    assert gridglot.verify(link, f"For {link} I get {wrong}").verdict == "invalid"
    assert gridglot.verify(f"{link}\n{wrong}").verdict == "invalid"
    assert gridglot.verify(f"Try {link} and mind R1C1").verdict == "valid"
    with pytest.raises(GridglotError) as refusal:
        gridglot.verify(link, link)
    assert refusal.value.code == "no-answer"


def test_an_answer_may_be_lists():
    assert gridglot.verify(PUZZLE, json.loads(lists(SMALL))).verdict == "valid"
    assert gridglot.verify(PUZZLE, {"digits": SMALL}).verdict == "valid"


def test_a_key_in_letters_is_read_by_the_same_alphabet():
    lettered = [row.translate(str.maketrans("1234", "ABCD")) for row in SMALL]
    puzzle = sudoku(4, solution={"symbols": list(map(list, lettered))})
    report = gridglot.verify(puzzle, "\n".join(lettered), alphabet="A-D")
    assert (report.verdict, report.matches_key) == ("valid", True)
