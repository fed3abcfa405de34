import csv
import io
import json
import os
from functools import partial
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglot import GridglotError
from gridglot.batch.rows import Columns, Row, read_rows
from gridglot.batch.running import convert_row, run_batch, verify_row

CLASSIC = "12.43412214343.1"
RIGHT = "1234341221434321"
LINK = "https://sudokupad.app/sclN4IgJ"


def rows_of(text, **columns):
    return list(read_rows(io.StringIO(text), Columns(**columns))[1])


@pytest.mark.parametrize(
    "text",
    [
        f"{CLASSIC} {RIGHT}",
        f"# mine\n\n{CLASSIC},{RIGHT}\n",
        f"```\n# links\n// mine\n{CLASSIC}\t{RIGHT}\n```",
        f"```csv\nlink,answer\n{CLASSIC},{RIGHT}\n```",
        f"quizzes,solutions\n{CLASSIC},{RIGHT}\n,\n",
        f'sep=;\nMy answers\n\n"Puzzle"; " Answer "\n"{CLASSIC}"; "{RIGHT}"\n',
        f"Puzzle\tLink\tSolution\t\nSmall\t{CLASSIC}\t{RIGHT}\t\nPuzzle\tLink\tSolution\t\n",
        f"| link | answer |\n|---|---|\n| {CLASSIC} | {RIGHT} |\n",
        json.dumps({"input": CLASSIC, "solution": int(RIGHT)}),
    ],
)
def test_each_kind_of_file_gives_the_same_row(text):
    assert [(row.puzzle.strip(), row.solution.strip(), row.error) for row in rows_of(text)] == [
        (CLASSIC, RIGHT, "")
    ]


def test_columns_are_chosen_by_name():
    text = f'n,Board,answer,model_reply\n7,{CLASSIC},x,"one\ntwo"\n8,{CLASSIC},y,'
    found = rows_of(text, puzzle="board", solution="Model Reply", id="n")
    assert found == [Row(2, CLASSIC, "one\ntwo", "7"), Row(4, CLASSIC, "", "8")]


def test_lines_may_be_documents():
    lines = ['{"size": 4, "grid": []}\n', "{id:'x',ce:[[,]]}\n"]
    assert rows_of("".join(lines)) == [Row(1, lines[0]), Row(2, lines[1])]


def test_json_values_may_be_documents_and_solutions_may_start_late():
    text = '{"link": "a"}\n' * 30 + '{"link": {"size": 4}, "answer": [[1]]}'
    assert rows_of(text)[-2:] == [Row(30, "a"), Row(31, '{"size":4}', "[[1]]")]


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        (
            '{"link": "a"}\n{"link"\n[1]\n{"other": 1}\n{"link": "b"}',
            ["", "cut off", "not a JSON", "nothing under", ""],
        ),
        ("link,id\na,1,2\nb,3", ["more cells than the header", ""]),
        ('link,id\n"a"b,1\nc,2\n"d,3\ne,4', ["stray quote", "", "runs to line 5"]),
        ("a\n" + "x" * 5_000_000 + "\nb", ["", "limit of 2,000,000", ""]),
    ],
    ids=["JSON Lines", "cells", "quotes", "long line"],
)
def test_a_bad_row_does_not_stop_the_rest(text, errors):
    for row, error in zip(rows_of(text), errors, strict=True):
        assert error in row.error and bool(error) == bool(row.error)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "is empty"),
        ('[{"link": "a"}]', "JSON Lines"),
        ("link,solution,answer\n", "name one with --solution-column"),
        ("link,link\n", "two columns"),
        ('{"board": "a"}', "name one of board with --puzzle-column"),
        (f"board,reply\n{LINK},1234", "no header has a column"),
        (f"first,{LINK}", "no header has a column"),
    ],
)
def test_an_unclear_file_is_refused(text, message):
    with pytest.raises(GridglotError, match=message):
        rows_of(text)


CELLS = st.text('ab,;"\n é', min_size=1).map("x{}x".format)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5), st.sampled_from(",;\t|"))
def test_any_table_comes_back(pairs, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([("link", "answer"), *pairs])
    assert [(row.puzzle, row.solution) for row in rows_of(text.getvalue())] == pairs


@pytest.mark.parametrize("workers", [1, 2])
def test_results_keep_the_order_of_an_endless_stream(workers):
    rows = (Row(line, CLASSIC, RIGHT if line % 3 else "") for line in count())
    batch = run_batch(rows, verify_row, workers)
    results = list(islice(batch, 300))
    batch.close()
    assert [result.line for result in results] == list(range(300))
    assert [result.error or result.report.verdict for result in results[:2]] == [
        "the row has no solution",
        "valid",
    ]
    assert next(rows).line < 1000


def test_a_row_says_when_the_links_own_solution_was_checked():
    assert verify_row(Row(1, RIGHT)).report.notes == ("The link's own solution was checked.",)
    assert verify_row(Row(1, CLASSIC, RIGHT)).report.notes == ()


def test_a_crash_costs_one_row():
    (result,) = run_batch([Row(1, CLASSIC)], partial(convert_row, to="json", no_such_option=1))
    assert result.error.startswith("internal error: TypeError")


def test_a_dead_worker_is_reported():
    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)

    with pytest.raises(GridglotError, match="worker process died"):
        list(run_batch([Row(1)] * 100, Fatal(), 2))
