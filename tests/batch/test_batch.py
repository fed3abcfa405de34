import csv
import io
import json
import os
from functools import partial
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridglot
from gridglot import GridglotError
from gridglot.batch import jobs
from gridglot.batch.rows import ColumnNames, Row, read_rows
from gridglot.batch.running import run_batch

CLASSIC = "12.43412214343.1"
RIGHT = "1234341221434321"
LINK = "https://sudokupad.app/sclN4IgJ"
verify_row = partial(jobs.verify_row, loader=jobs.Loader({"offline": True}))
convert_row = partial(jobs.convert_row, loader=jobs.Loader())


def rows_of(text, **columns):
    return list(read_rows(io.StringIO(text), ColumnNames(**columns))[1])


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
        json.dumps([{"puzzle": CLASSIC, "answer": RIGHT}]),
        json.dumps([{"puzzle": CLASSIC, "answer": RIGHT}], indent=2),
        json.dumps({"version": 2, "data": [{"board": CLASSIC, "model_output": RIGHT}]}, indent=2),
        json.dumps([[CLASSIC, RIGHT]]),
        f"first,{CLASSIC},{RIGHT},3.4",
        f"name,link,my answer\nAnn,{CLASSIC},{RIGHT}",
        f"name,link,Versuch\nAnn,{CLASSIC},{RIGHT}",
        f"board;reply\n{CLASSIC};{RIGHT}",
    ],
)
def test_each_kind_of_file_gives_the_same_row(text):
    assert [(row.puzzle.strip(), row.solution.strip(), row.error) for row in rows_of(text)] == [
        (CLASSIC, RIGHT, "")
    ]


def test_columns_are_chosen_by_name():
    text = f'n,Board,answer,model_reply\n7,{CLASSIC},x,"one\ntwo"\n8,{CLASSIC},y,'
    found = rows_of(text, puzzle="board", solution="Model Reply", id="n")
    assert found == [
        Row(2, CLASSIC, "one\ntwo", "7", others={"answer": "x"}),
        Row(4, CLASSIC, "", "8", others={"answer": "y"}),
    ]


def test_lines_may_be_documents():
    lines = ['{"size": 4, "grid": []}\n', "{id:'x',ce:[[,]]}\n"]
    assert rows_of("".join(lines)) == [Row(1, lines[0]), Row(2, lines[1])]


def test_json_values_may_be_documents_and_solutions_may_start_late():
    text = '{"link": "a"}\n' * 30 + '{"link": {"size": 4}, "answer": [[1]]}'
    assert rows_of(text)[-2:] == [Row(30, "a"), Row(31, '{"size":4}', "[[1]]", others={"answer": [[1]]})]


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
        ('[\n{"link": "a"},\n{"link"', "cut off"),
        (f"link,solution,attempt\n{CLASSIC},{RIGHT},{RIGHT}", "both 'solution' and 'attempt'"),
        ("link,solution,answer\n", "name one with --solution-column"),
        ("link,link\n", "two columns"),
        ('{"board": "a"}', "name one of board with --puzzle-column"),
        (f"one,two\n{LINK},{LINK}", "name one of one, two"),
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


KEYED = gridglot.convert(CLASSIC, "sudokupad", solution=RIGHT).text
WRONG = "1234341221434312"


def outcomes(text, **columns):
    results = run_batch(rows_of(text, **columns), verify_row, 1)
    return [result.error_code or result.report.verdict for result in results]


@pytest.mark.parametrize(
    "text",
    [
        f"{KEYED} {WRONG} # mine",
        f"{KEYED} 1234 3412 2143 4312",
        f"Ann tried {KEYED} and got {WRONG}",
        f"{KEYED} r4c3=1",
        f"link\n{KEYED} {WRONG}",
        f"Ann\t{KEYED}\t{WRONG}",
        f"who,link,go\nAnn,{KEYED},{WRONG}",
        json.dumps({"url": KEYED, "text": f"So it is {WRONG}."}),
    ],
    ids=lambda text: text.replace(KEYED, "LINK"),
)
def test_the_key_never_stands_in_for_a_given_answer(text):
    assert outcomes(text) == ["invalid"]


def test_the_key_is_checked_when_nothing_else_could_be_an_answer():
    assert outcomes(f"link,added,rating\n{KEYED},2025-12-24 10:11:12,3.14159265358979") == ["valid"]
    assert outcomes(f"link,go\n{KEYED},{WRONG}", reads_solutions=False) == ["valid"]


def test_an_error_code_tells_a_bad_reply_from_a_bad_link():
    rows = [
        {"link": CLASSIC, "reply": "I give up."},
        {"link": CLASSIC, "reply": RIGHT[1:]},
        {"link": CLASSIC, "reply": f"{RIGHT} or else\n{WRONG}"},
        {"link": KEYED[:60], "reply": RIGHT},
        {"link": CLASSIC, "reply": RIGHT, "ruleset": "no-such-thing"},
        {"reply": RIGHT},
    ]
    codes = ["no-answer", "bad-answer", "several-answers", "bad-puzzle", "bad-ruleset", "bad-row"]
    assert outcomes("\n".join(map(json.dumps, rows))) == codes


def test_each_row_has_its_own_rule_set(tmp_path):
    toml = '[[rules]]\nrule = "anti-king"\n'
    (tmp_path / "king.toml").write_text(toml)
    job = partial(jobs.verify_row, loader=jobs.Loader(folder=tmp_path))
    named = ["", "king.toml", toml, json.dumps({"rules": [{"rule": "anti-king"}]}), ""]
    verdicts = [job(Row(1, CLASSIC, RIGHT, ruleset=name)).report.verdict for name in named]
    assert verdicts == ["valid", "invalid", "invalid", "invalid", "valid"]


def test_a_puzzle_is_loaded_once_for_its_replies(monkeypatch):
    loaded = []
    monkeypatch.setattr(jobs, "load", lambda text: loaded.append(text) or gridglot.load(text))
    job = partial(jobs.verify_row, loader=jobs.Loader())
    results = run_batch([Row(1, puzzle, RIGHT) for puzzle in (CLASSIC, KEYED, "a b") * 3], job, 1)
    assert [bool(result.error) for result in results] == [False, False, True] * 3
    assert loaded == [CLASSIC, KEYED, "a b"]


def in_rows(line):
    return "\n".join(line[start : start + 4] for start in range(0, 16, 4))


def test_grids_may_stand_in_rows():
    text = f"Grid 01\n{in_rows(CLASSIC)}\nSolution\n{in_rows(WRONG)}\nGrid 02\n{in_rows(CLASSIC)}\n\n{in_rows(RIGHT)}"
    assert [(row.line, row.id) for row in rows_of(text)] == [(2, "Grid 01"), (12, "Grid 02")]
    assert outcomes(text) == ["invalid", "valid"]
    assert len(rows_of(text, reads_solutions=False)) == 4


def test_a_name_beside_a_grid_is_no_puzzle():
    assert [row.solution for row in rows_of(f"a1b2c3d4 {CLASSIC} 2.5\na1b2c3d4 {RIGHT}")] == [None, RIGHT]
    assert [row.id for row in rows_of(f"Grid 1\n{CLASSIC}\nGrid 2\n{CLASSIC}")] == ["Grid 1", "Grid 2"]


def test_a_faulty_grid_in_rows_costs_one_row():
    text = "\n\n".join(map(in_rows, (RIGHT, RIGHT[:-1], RIGHT)))
    assert outcomes(text) == ["valid", "bad-puzzle", "valid"]


def test_a_crash_costs_one_row():
    (result,) = run_batch([Row(1, CLASSIC)], partial(convert_row, to="json", no_such_option=1))
    assert result.error.startswith("internal error: TypeError")


def fatal(row):
    os._exit(1)


def test_a_dead_worker_is_reported():
    with pytest.raises(GridglotError, match="worker process died"):
        list(run_batch([Row(1)] * 100, fatal, 2))
