"""Long words that are one typing mistake away from a known word."""

from collections.abc import Iterable, Iterator

_SHORTEST = 7


def _less_one_letter(word: str) -> Iterator[str]:
    # Never the first or last letter, where "doubler" and "double" differ on purpose.
    yield word
    yield from (word[:i] + word[i + 1 :] for i in range(1, len(word) - 1))


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        self._near = {
            near: word for word in words if len(word) >= _SHORTEST for near in _less_one_letter(word)
        }

    def corrected(self, word: str) -> str | None:
        if len(word) < _SHORTEST:
            return None
        return next((self._near[near] for near in _less_one_letter(word) if near in self._near), None)
