"""JSON from strangers, and JSON for links."""

import json
from typing import Any

from gridglot.schema.errors import GridglotError


def parse_json(text: str, what: str = "the JSON") -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GridglotError(f"{what} cannot be read: {error}") from None


def compact_json(data: Any) -> str:
    """ASCII only, which every app's decoder takes."""
    return json.dumps(data, separators=(",", ":"))
