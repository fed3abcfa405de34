"""When a genre's rule set applies by itself, and when it is only suggested."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from gridglot.recognition.claims import Sentence
from gridglot.recognition.rulesets.lookup import genre_names, shipped_text
from gridglot.rules.formula_givens import givens_in_no_mark
from gridglot.schema import Board, Puzzle

_STANDARD = "(?:standard|classic|normal|usual|regular|ordinary)"
_HOLD = "(?:appl(?:y|ies)|hold)"
# These are matched against a whole sentence without its spaces and punctuation.
_SENTENCES = (
    rf"(?:follow|use|apply)?(?:the)?{_STANDARD}?(?P<name>[a-z]+?)rules{_HOLD}?",
    rf"(?:follow|use|apply)?(?:the)?{_STANDARD}?rules(?:of|for)(?P<name>[a-z]+?){_HOLD}?",
    rf"(?:thisis|itis)?a?{_STANDARD}(?P<name>[a-z]+?)(?:puzzle)?",
)
_LONGEST_SENTENCE = 80
_LONGEST_NAME = 3  # words
_TAGS_OF_NO_GENRE = frozenset({"noconflict", "non-alphanumeric"})
# Penpa+ keeps the tags of a setter's last puzzle, so one of these in the title shows that a tag is stale.
_OTHER_GENRES = frozenset(
    "sudoku numberlink minesweeper hitori lits shikaku hashi battleship battleships nonogram tents suguru "
    "shakashaka kurotto nurimisaki aqre araf sashigane snake".split()
)
_LATIN = frozenset({"rows", "columns"})


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _joined(text: str) -> str:
    return "".join(_words(text))


@cache
def _genres_by_name() -> dict[str, str]:
    """The files are only searched, since parsing them all would slow every load."""
    lists = ((genre, re.search(r"(?m)^called = (.*)", shipped_text(genre))) for genre in genre_names())
    return {_joined(name): genre for genre, names in lists if names for name in names[1].split(",")}


def _said_to_hold(sentence: str) -> str | None:
    """The name in a sentence such as "Standard Masyu rules apply.", which says nothing more."""
    if len(sentence) > _LONGEST_SENTENCE or "?" in sentence:
        return None
    text = _joined(sentence.lower().removeprefix("rules:"))
    return next((found["name"] for pattern in _SENTENCES if (found := re.fullmatch(pattern, text))), None)


def is_said_to_hold(names: Iterable[str], sentence: str) -> bool:
    return any(_joined(name) == _said_to_hold(sentence) for name in names)


def _genres_named_in(text: str) -> list[str]:
    words, known = _words(text), _genres_by_name()
    lengths = range(1, _LONGEST_NAME + 1)
    phrases = ("".join(words[start : start + length]) for start in range(len(words)) for length in lengths)
    return list(dict.fromkeys(known[phrase] for phrase in phrases if phrase in known))


def _tags(puzzle: Puzzle) -> list[str]:
    kept = (puzzle.extras or {}).get("penpa")
    tags = kept.get("tags") if isinstance(kept, dict) else None
    return [tag for tag in map(str, tags) if tag not in _TAGS_OF_NO_GENRE] if isinstance(tags, list) else []


@dataclass(frozen=True, slots=True)
class GenreClaim:
    """A link's claim that it is a standard puzzle of a genre."""

    name: str
    by_tag: bool = False
    by_own_words: bool = False  # the text has the rule set's sentences, as a link that we wrote does

    def applied_to(self, tried: Puzzle) -> Puzzle | None:
        """`tried` is the puzzle under the genre. None if the genre leaves something over, or misses something."""
        assert tried.ruleset
        if tried.unexplained or any(entry.idle for entry in tried.ruleset.entries):
            return None
        if any(rule.suspended or rule.basis not in ("ruleset", "declared") for rule in tried.rules):
            return None
        if _LATIN.isdisjoint(rule.kind for rule in tried.rules) and givens_in_no_mark(tried):
            return None
        if self.by_own_words and not all(rule.stated or rule.kind in _LATIN for rule in tried.rules):
            return None
        if self.by_tag and _key_is_of_another_kind(tried):
            return None
        source = "the link's tag" if self.by_tag else "the rules text"
        note = f"The rule set {self.name} was applied, since {source} says that this genre's rules hold."
        record = tried.ruleset.model_copy(update={"automatic": True})
        return tried.model_copy(update={"ruleset": record, "notes": (*tried.notes, note)})


def _key_is_of_another_kind(puzzle: Puzzle) -> bool:
    if puzzle.solution is None:
        return False
    board = Board.of(puzzle, puzzle.solution)
    read = {name for rule in puzzle.rules for name in type(rule).layers_read(rule, board)} - {"givens"}
    wanted = {board.spec(name).type for name in read}
    if any(board.spec(name).region_sizes for name in read):
        wanted.add("regions")
    return wanted.isdisjoint(layer.type for layer in puzzle.solution.all_layers().values())


def claimed_genre(puzzle: Puzzle, sentences: Sequence[Sentence]) -> GenreClaim | None:
    """None if the link states any other rule."""
    if any(rule.kind not in _LATIN for rule in puzzle.rules):
        return None
    stating = [sentence for sentence in sentences if sentence.claims != ()]
    if not stating:
        return _tagged_genre(puzzle)
    names = [_said_to_hold(sentence.text) for sentence in stating]
    if all(names):
        genres = {_genres_by_name().get(str(name)) for name in names}
        return GenreClaim(genre) if len(genres) == 1 and (genre := genres.pop()) else None
    if puzzle.rules or stating[0].claims is None:
        for genre in genre_names():
            if all(f'says = "{sentence.text}"' in shipped_text(genre) for sentence in stating):
                return GenreClaim(genre, by_own_words=True)
    return None


def _tagged_genre(puzzle: Puzzle) -> GenreClaim | None:
    """The title must not name another genre, nor add words to this one's name, as "Masyu (Liar)" does."""
    tags = _tags(puzzle)
    genre = _genres_by_name().get(_joined(tags[0])) if len(tags) == 1 else None
    words = [word for word in _words(puzzle.title) if not word.isdigit()]
    if genre is None or not _OTHER_GENRES.isdisjoint(words):
        return None
    if _genres_named_in(puzzle.title) and _genres_by_name().get("".join(words)) != genre:
        return None
    return GenreClaim(genre, by_tag=True)


def with_suggestion(puzzle: Puzzle) -> Puzzle:
    """A note on the genre that a puzzle names, if no rules but those of a Latin square were found."""
    if any(rule.kind == "boxes" or rule.stated for rule in puzzle.rules):
        return puzzle
    places = {"title": puzzle.title, "rules text": puzzle.rules_text, "link's tag": " ".join(_tags(puzzle))}
    for place, text in places.items():
        if text and (genres := _genres_named_in(text[:_LONGEST_SENTENCE])):
            note = (
                f"The {place} names the genre {genres[0]}. If just its standard rules hold, try the rule set"
                f" {genres[0]}; for a variant, write a rule set that extends it."
            )
            return puzzle.model_copy(update={"notes": (*puzzle.notes, note)})
    return puzzle
