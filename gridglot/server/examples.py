"""The featured puzzles that the page offers."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, Field

from gridglot.api.loading import load
from gridglot.formats.text_files import read_text

_HERE = Path(__file__).parent
# A wheel has its own copy of the checkout's fixtures.
_FOLDERS = (_HERE / "featured", _HERE.parent.parent / "fixtures" / "featured")


class FeaturedExample(BaseModel):
    ruleset: str
    title: str
    input: str
    right: str = Field(description="The text of its solution file.")
    wrong: str = Field(description="The text of an answer that breaks a rule.")


@cache
def featured_examples() -> list[FeaturedExample]:
    links = next((found for folder in _FOLDERS if (found := sorted(folder.glob("*/puzzle.txt")))), [])
    return [
        FeaturedExample(
            ruleset=link.parent.name,
            title=load(link, offline=True).title or link.parent.name,
            input=read_text(link).strip(),
            right=read_text(link.with_name("right.txt")),
            wrong=read_text(link.with_name("wrong.txt")),
        )
        for link in links
    ]
