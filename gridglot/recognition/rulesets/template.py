"""A rule set to fill in, for what is still open in a puzzle. Untouched, it explains nothing and changes nothing."""

import json
from collections.abc import Iterator, Sequence
from textwrap import wrap

from gridglot.recognition.binding.unexplained import unexplained_marks, unexplained_traces
from gridglot.recognition.mark_words import mark_words
from gridglot.recognition.prose.sentences import split_sentences
from gridglot.recognition.rulesets.lookup import genre_names
from gridglot.recognition.rulesets.misfits import REPLACE_IT
from gridglot.recognition.rulesets.open_marks import marks_in, open_marks
from gridglot.recognition.rulesets.picking import cells_under, size_of
from gridglot.recognition.rulesets.pointing import Sentences, fingerprint
from gridglot.recognition.selectors import kinds_for
from gridglot.schema import REGISTRY, Grid, GridglotError, Mark, Puzzle, Unexplained
from gridglot.schema.colors import color_name
from gridglot.schema.errors import excerpt

_WIDTH = 98
_LONGEST_COMMENT = 1_000
_LONGEST_WORDS = 90
_MOST_MARKS = 100  # listed for one look
_MOST_ENTRIES = 80  # of marks, and again of sentences
_MOST_LENGTH = 150_000
_HEAD = """\
# Fill this in, then check the puzzle with it.
# An entry does nothing while its `holds` is empty. In place of `holds`, it may name a built-in `rule`,
# or rule = "decoration". If a sentence is about some marks, move its `explains` to their entry.
keeps_text = true
harmless = []    # a few words of each sentence that states no rule
"""


def template_for(puzzle: Puzzle) -> str:
    parts = [_HEAD]
    if puzzle.ruleset and not puzzle.ruleset.automatic:
        parts = ["# This is what your rule set leaves open. Add to it what you need.\n", _HEAD]
    elif puzzle.ruleset and puzzle.ruleset.name in genre_names():
        # A genre applies by itself only where no rule set is named.
        parts = [f"{_HEAD}extends = {_toml(puzzle.ruleset.name)}\n"]
    sentences = Sentences(split_sentences(puzzle.rules_text))
    traces = list(unexplained_traces(puzzle))
    others = [item for item in puzzle.unexplained if item.kind != "mark" or item in traces]
    looks: dict[tuple[str, object], list[Mark]] = {}
    for mark, why in open_marks(puzzle):
        looks.setdefault((why, _look(mark)), []).append(mark)
    on_board = marks_in(puzzle.all_shapes(), puzzle.grid) if looks else []
    entries = [
        *(_rule_entry(item, sentences) for item in others[:_MOST_ENTRIES]),
        *(
            _mark_entry(marks, why, on_board, puzzle.grid)
            for (why, _), marks in list(looks.items())[:_MOST_ENTRIES]
        ),
    ]
    room = _MOST_LENGTH
    parts += (entry for entry in entries if (room := room - len(entry)) > 0)
    if room <= 0 or max(len(others), len(looks)) > _MOST_ENTRIES:
        parts.append("# There is more: the brief lists it all.\n")
    if not entries:
        parts.append("# Nothing is open: every sentence and mark is understood.\n")
    return "\n".join(parts)


def fingerprints_for(puzzle: Puzzle) -> str:
    """The line by which the puzzle's rule set applies by itself to any text with the sentences that it explains."""
    explained = (
        {text for entry in puzzle.ruleset.entries for text in entry.sentences} if puzzle.ruleset else set()
    )
    sentences = [text for text in split_sentences(puzzle.rules_text) if text in explained]
    if not sentences:
        raise GridglotError(
            "fingerprints are of the sentences that a rule set explains; give one that has `explains` with --ruleset"
        )
    return f"fingerprints = {_toml(list(dict.fromkeys(map(fingerprint, sentences))))}"


def _look(mark: Mark) -> object:
    return mark.kind, mark.color, mark.outline, mark.frame


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in wrap(excerpt(text, _LONGEST_COMMENT), _WIDTH))


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _rule_entry(item: Unexplained, sentences: Sentences) -> str:
    is_sentence = item.kind == "sentence"
    words = excerpt(sentences.words_for(item.text) if is_sentence else item.text, _LONGEST_WORDS).rstrip("…")
    about = item.text if is_sentence else f"{item.text} {' '.join(map(str, item.cells))}"
    return f'{_comment(f"Not understood: {about}")}[[rules]]\nexplains = {_toml(words)}\nholds = ""\n'


def _mark_entry(marks: Sequence[Mark], why: str, on_board: Sequence[Mark], grid: Grid) -> str:
    sizes_differ = len(set(map(size_of, marks))) > 1
    lines = [_comment(next(unexplained_marks(marks)).text.partition(" showing")[0] + f": {why}")]
    for mark in marks[:_MOST_MARKS]:
        size = f" (size {size_of(mark):g})" if sizes_differ else ""
        lines.append(_comment(f"- {mark_words(mark, grid)}{size}"))
    if len(marks) > _MOST_MARKS:
        lines.append(f"# - and {len(marks) - _MOST_MARKS} more\n")
    choices = [name for name, rule in REGISTRY.items() if marks[0].kind in kinds_for(rule)]
    if choices and not why.endswith(REPLACE_IT):
        lines.append(_comment(f"Built-in rules for it: {', '.join(choices)}"))
    keys = "".join(f"{key} = {_toml(value)}\n" for key, value in _keys(marks, on_board))
    if why.endswith(REPLACE_IT):
        keys += "replaces = true\n"
    if view := next((view for mark in marks for view in mark.views), None):
        lines.append(
            _comment(f"They differ from this list {view.when}. If it is right, set as_listed = true.")
        )
        keys += "as_listed = false\n"
    return f'{"".join(lines)}[[marks]]\n{keys}explains = []\nholds = ""\n'


def _keys(marks: Sequence[Mark], on_board: Sequence[Mark]) -> Iterator[tuple[str, object]]:
    """The fewest keys that pick these marks and no others."""
    first = marks[0]
    yield "mark", first.kind
    rivals = [mark for mark in on_board if mark.kind == first.kind]
    for key in ("color", "outline"):
        color, others = getattr(first, key), {getattr(mark, key) for mark in rivals} - {None}
        if color and (key == "color" or any(mark.outline != color for mark in rivals)):
            shares_its_name = any(color_name(other) == color_name(color) for other in others - {color})
            yield key, color if shares_its_name else color_name(color)
            rivals = [mark for mark in rivals if getattr(mark, key) == color]
    if first.frame and any(mark.frame != first.frame for mark in rivals):
        yield "shape", first.frame
        rivals = [mark for mark in rivals if mark.frame == first.frame]
    ours = set(map(frozenset, map(cells_under, marks)))
    if strangers := [cells for cells in map(cells_under, rivals) if frozenset(cells) not in ours]:
        shared = set().union(*strangers)
        places = (sorted(cells - shared)[:1] or sorted(cells) for cells in map(cells_under, marks))
        yield "at", list(dict.fromkeys(" ".join(map(str, cells)) for cells in places))
