"""Which tool some text belongs to."""

from dataclasses import dataclass
from typing import Any

from gridglot.formats.safe_json import parse_json
from gridglot.schema.errors import GridglotError


@dataclass(frozen=True)
class Source:
    format: str
    content: str | dict[str, Any]  # a clean link or document text, or parsed JSON


def detect(text: str) -> Source:
    text = text.strip()
    if text.startswith(('{"', "{\n", "{\r")):
        try:
            data = parse_json(text)
        except GridglotError:
            return Source("sudokupad", text)
        keys = {"schema_version": "json", "formatVersion": "sudokumaker", "size": "fpuzzles"}
        return Source(next((name for key, name in keys.items() if key in data), "sudokupad"), data)
    hosts = {"f-puzzles.com": "fpuzzles", "sudokumaker.app": "sudokumaker", "penpa": "penpa"}
    return Source(next((name for host, name in hosts.items() if host in text[:50]), "sudokupad"), text)
