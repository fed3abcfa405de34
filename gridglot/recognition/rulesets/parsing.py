"""The text of a rule set file to a rule set."""

from pydantic import ValidationError

from gridglot.formats.text_files import unfenced
from gridglot.recognition.rulesets.ruleset import RuleSet
from gridglot.schema import GridglotError
from gridglot.schema.errors import excerpt, invalid_document

_LONGEST_ERROR = 160


def parse_ruleset(text: str) -> RuleSet:
    import tomllib  # slow to import, and seldom needed

    if not (bare := unfenced(text).replace("\xa0", " ")):
        raise GridglotError(
            "the rule set is empty; `gridglot inspect --ruleset-template` prints one to fill in"
        )
    try:
        return RuleSet.model_validate(tomllib.loads(bare))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        curly = "; use straight quotes" if any(quote in text for quote in "“”‘’") else ""
        raise GridglotError(
            f"the rule set is not TOML: {excerpt(str(error), _LONGEST_ERROR)}{curly}"
        ) from None
    except ValidationError as error:
        raise invalid_document("the rule set", error) from None
    except ValueError as error:
        raise GridglotError(f"the rule set cannot be read: {excerpt(str(error), _LONGEST_ERROR)}") from None
