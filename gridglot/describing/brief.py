"""All that a friend or a language model needs in order to write a puzzle's rule set."""

import re
from importlib.resources import files

from gridglot.describing.puzzles import describe_puzzle
from gridglot.formulas import reference
from gridglot.recognition.rulesets.template import template_for
from gridglot.schema import Puzzle
from gridglot.verification.inspection import inspect_puzzle

_TASK = """\
# Write a rule set for this puzzle

gridglot checks answers to this puzzle, but has not understood all of its rules. Fill in the template at the end, so
that each open sentence and mark is accounted for. State the setter's rules, and never the answer or cells picked to
force it. Reply with the TOML file alone. It will be judged by `gridglot check PUZZLE --ruleset FILE`: the setter's
answer must obey it and be the only one that does, and no entry may be idle."""


def brief_for(puzzle: Puzzle) -> str:
    """In Markdown. It shows what fog hides, since the rules cover that too, but not the answer."""
    sections = inspect_puzzle(puzzle).sections()
    still_open = sections.get("Unexplained", ["Nothing."])
    language = reference().partition("\n## From Python")[0].strip()
    return "\n\n".join(
        [
            _TASK,
            "## The puzzle",
            _fenced(str(describe_puzzle(puzzle, show_fogged=True)), "text"),
            "## What is understood",
            "These stay in force, and need no entry unless they were misread. One that is not enforced is"
            " waiting for what is open.",
            _fenced("\n".join(f"- {line}" for line in sections.get("Rules", ["Nothing."])), "text"),
            "## What is open",
            _fenced("\n".join(f"- {line}" for line in still_open), "text"),
            files(__package__).joinpath("rule_sets.md").read_text("utf-8").strip(),
            re.sub(r"^#(?=#* [A-Z])", "##", language, flags=re.MULTILINE),
            "## The template",
            _fenced(template_for(puzzle).strip(), "toml"),
        ]
    )


def _fenced(text: str, language: str) -> str:
    """The fence is longer than any in the setter's text, which so stays text."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
