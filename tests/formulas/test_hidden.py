import pytest

from gridglot.formulas import fit_hidden, ground, hidden, parse
from tests.formulas.boards import SUDOKU, board


def fit(*texts, digits=SUDOKU):
    on = board(
        digits, total=({"type": "unknown", "max": 9999}, {}), hot=({"type": "flag", "scaffolding": True}, {})
    )
    return fit_hidden([ground(parse(text), on) for text in texts], on)


@pytest.mark.parametrize(
    ("texts", "fits"),
    [
        (["number(rows[3]) == total"], True),
        (["sum(rows[0]) == total", "sum(columns[0]) == total"], True),
        (["sum(rows[0]) == total", "sum(rows[0][1:]) == total"], False),
        (["all(sum(c for c in r if hot(c)) == 7 for r in rows)", "len(hot) == 9"], True),
        (["sum(c for c in rows[0] if hot(c)) == 11"], False),
        (["all(total(c) == 2 * c for c in grid)"], True),
    ],
)
def test_all_the_rules_share_one_choice(texts, fits):
    assert fit(*texts).fits is fits


def test_a_failure_names_the_unknown():
    assert fit("2 * total == R1C3").failure.text == "No choice of total fits"


def test_an_unfinished_answer_stays_open():
    assert fit("sum(rows[0]) == total", digits="12??").fits is None


def test_a_search_that_is_too_large_stays_open(monkeypatch):
    monkeypatch.setattr(hidden, "MAX_EVALUATIONS", 500)
    assert fit("2 * sum(hot) == 41").fits is None
