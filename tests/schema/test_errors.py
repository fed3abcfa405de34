import pytest
from pydantic import ValidationError

from gridglot.schema import Grid
from gridglot.schema.errors import invalid_document


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"rows": 4}, "cols: is missing"),
        ({"rows": "four", "cols": 4}, "rows: should be a whole number"),
        ({"rows": 0, "cols": 4}, "rows: should be greater than or equal to 1"),
        ({"rows": 4, "cols": 4, "holes": 3}, "holes: should be a list"),
        ({"rows": 4, "cols": 4, "x" * 999: 3}, "x" * 59 + "…: is not a known key; check its spelling"),
    ],
)
def test_a_validation_error_is_one_plain_line(fields, fault):
    with pytest.raises(ValidationError) as caught:
        Grid(**fields)
    assert (
        str(invalid_document("the grid", caught.value, "fix it")) == f"the grid is not right: {fault}; fix it"
    )
