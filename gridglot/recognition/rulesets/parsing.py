"""The text of a rule set file to a rule set."""

import re

from pydantic import ValidationError

from gridglot.formats.text_files import unfenced
from gridglot.recognition.rulesets.entries import did_you_mean
from gridglot.recognition.rulesets.ruleset import RuleSet
from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt, fault_problem

MAX_LENGTH = 200_000
# The TOML parser's memory grows with the square of a dotted key's length, and a key stays on one line.
MAX_DOTS_IN_A_LINE = 100
_LONGEST_ERROR = 160
_LONGEST_FAULT = 400


def parse_ruleset(text: str) -> RuleSet:
    import tomllib  # slow to import, and seldom needed

    _check_limits(text)
    if not (bare := unfenced(text).replace("\xa0", " ")):
        raise GridglotError("the rule set is empty; start from the puzzle's template")
    try:
        return RuleSet.model_validate(tomllib.loads(bare))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GridglotError(
            f"the rule set is not TOML: {excerpt(str(error), _LONGEST_ERROR)}{_toml_advice(bare, str(error))}"
        ) from None
    except ValidationError as error:
        raise GridglotError(f"the rule set is not right: {_first_fault(error)}") from None
    except ValueError as error:
        raise GridglotError(f"the rule set cannot be read: {excerpt(str(error), _LONGEST_ERROR)}") from None


def _check_limits(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise GridglotError(f"the rule set is over the limit of {MAX_LENGTH:,} characters; shorten it")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS_IN_A_LINE:
            raise GridglotError(
                f"line {number} of the rule set is over the limit of {MAX_DOTS_IN_A_LINE} full stops; split it"
            )


def _toml_advice(text: str, error: str) -> str:
    """What to do about the line that the parser names."""
    lines = text.split("\n")
    found = re.search(r"at line (\d+)", error)
    line = lines[int(found[1]) - 1] if found and int(found[1]) <= len(lines) else ""
    if any(quote in line for quote in "“”‘’"):
        return "; use straight quotes"
    if re.match(r"\s*\w+\(", line):
        return '; put a definition\'s heading in quotes, as in "big(m)" = "len(m) > 3"'
    if re.match(r"\s*\[(marks|rules)\]", line):
        return "; write [[marks]] and [[rules]] with two brackets"
    if re.match(r"\s*\w+\s*=", line) and "overwrite" not in error:
        return "; put text in \"quotes\", and in '''three''' if it has quotes or several lines"
    return ""


def _first_fault(error: ValidationError) -> str:
    """Such as "[[marks]] entry 2: color: should be ..."."""
    fault = error.errors(include_url=False, include_input=False)[0]
    place, problem = [excerpt(str(part)) for part in fault["loc"]], fault_problem(fault)
    if place[0] in ("marks", "rules") and len(place) == 1 and fault["type"] == "tuple_type":
        return f"write [[{place[0]}]] with two brackets"
    if place[0] in ("marks", "rules") and len(place) > 1:
        place = [f"[[{place[0]}]] entry {int(place[1]) + 1}", *place[2:3]]
    elif fault["type"] == "extra_forbidden" and len(place) == 1:
        problem += did_you_mean(place[0], RuleSet.model_fields)
    return excerpt(": ".join([*place, problem]), _LONGEST_FAULT)
