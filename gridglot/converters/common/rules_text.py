"""The rules text that a written link carries."""

from collections.abc import Collection, Iterator

from gridglot.converters.common.writing import WriteOptions, Written, is_ambiguous
from gridglot.recognition import recognise
from gridglot.recognition.claims import HOUSE_KINDS, HOUSES
from gridglot.recognition.marks import find_marks
from gridglot.recognition.selectors import located_at
from gridglot.schema import Cell, Loss, Puzzle, Rule, ShadingKey
from gridglot.schema.errors import excerpt
from gridglot.schema.rule import missing_sentence
from gridglot.schema.wording import spell

_NOT_SHOWN = "The original of this puzzle has more that is not shown here"
_LONGEST_QUOTE = 200


def rules_text(
    puzzle: Puzzle,
    options: WriteOptions,
    *,
    native: Collection[Rule] = (),
    dropped: bool = False,
    checks_shading: bool = False,
) -> Written:
    """The setter's text, and our sentence for each rule that it does not state and the target cannot declare.

    What may be a rule and cannot be shown gets a sentence too, so that converting never makes a doubt vanish.
    """
    text = puzzle.rules_text
    unstated = _unstated(puzzle, native)
    sentences = [*_house_sentences(puzzle, unstated), *_rule_sentences(puzzle, unstated)]
    if checks_shading and puzzle.shading_key and puzzle.shading_key != ShadingKey():
        sentences.append(_shading_sentence(puzzle.shading_key))
    not_shown = list(_not_shown(puzzle, dropped=dropped, has_text=bool(text or sentences)))
    if not_shown and _NOT_SHOWN not in text:
        sentences.append(f"{_NOT_SHOWN}: {'; '.join(not_shown)}.")
    added = [sentence for sentence in dict.fromkeys(sentences) if sentence not in text]
    kinds = {type(rule): rule for rule in unstated.values()}
    losses = [_wordless_loss(rule) for kind, rule in kinds.items() if missing_sentence(kind) in added]
    if not options.add_sentences:
        return Written(text, (*losses, *map(_unsaid_loss, added)))
    return Written("\n\n".join(filter(None, (text, "\n".join(added)))), tuple(losses))


def _not_shown(puzzle: Puzzle, *, dropped: bool, has_text: bool) -> Iterator[str]:
    yield from (item.text for item in puzzle.unexplained if item.kind == "data")
    kinds = {item.kind for item in puzzle.unexplained}
    if dropped and "mark" in kinds:
        yield "some marks"
    if "sentence" not in kinds:
        # In a link without a text, a reader doubts the conventions of its own accord.
        doubted = (r for r in puzzle.rules if r.suspended and (has_text or r.basis != "convention"))
        yield from dict.fromkeys(f"a doubt about the rule {rule.kind}" for rule in doubted)


def _wordless_loss(rule: Rule) -> Loss:
    name = excerpt(rule.kind if rule.title == Rule.title else rule.title)
    message = f"nothing tells a player what the rule {name} means; explain it in the rules text"
    return Loss(code="rule-changed", message=message)


def _unsaid_loss(sentence: str) -> Loss:
    return Loss(
        code="rule-changed", message=f'the rules text does not say "{excerpt(sentence, _LONGEST_QUOTE)}"'
    )


def _unstated(puzzle: Puzzle, native: Collection[Rule]) -> dict[int, Rule]:
    """The rules that need a sentence, by their position in the puzzle's rules."""
    rules = {
        index: rule
        for index, rule in enumerate(puzzle.rules)
        if not (_is_fully_stated(rule) or _is_doubted(rule))
    }
    kinds = {rule.kind for rule in rules.values()}.intersection(rule.kind for rule in native)
    declared = {rule for rule in native if rule.kind in kinds}
    rules = {index: rule for index, rule in rules.items() if not (rule.kind in kinds and rule in declared)}
    if rules and puzzle.rules_text and not any(rule.evidence for rule in puzzle.rules):
        # A puzzle that was built by hand, whose text has never been read.
        stated = {rule.identity() for rule in recognise(puzzle).rules if rule.stated}
        return {index: rule for index, rule in rules.items() if rule.identity() not in stated}
    return rules


def _is_doubted(rule: Rule) -> bool:
    return bool(rule.suspended) or is_ambiguous(rule)


def _is_fully_stated(rule: Rule) -> bool:
    """Prose that names clones or extra regions leaves it to a declaration which shaded cells go together."""
    return rule.stated and not (rule.basis == "declared" and rule.mark == "shaded" and rule.gathers)


def _house_sentences(puzzle: Puzzle, unstated: dict[int, Rule]) -> Iterator[str]:
    houses = {rule.kind: rule for rule in puzzle.rules if rule.kind in HOUSE_KINDS}
    digits, grid = houses.pop("digits", None), puzzle.grid
    missing = [rule for rule in unstated.values() if rule.kind in houses]
    if missing and len(houses) == len(HOUSES) and not any(rule.suspended for rule in houses.values()):
        yield "Normal sudoku rules apply."
    else:
        yield from (rule.describe() for rule in missing)
    if grid.digits != grid.usual_digits and not (digits and (digits.stated or digits.suspended)):
        yield f"Use only the digits {spell(grid.digits)}."


def _rule_sentences(puzzle: Puzzle, unstated: dict[int, Rule]) -> Iterator[str]:
    """A sentence names marks by their look. Where that could mean other marks too, it adds each one's cells."""
    wanted = {index for index, rule in unstated.items() if rule.kind not in HOUSE_KINDS}
    if not wanted:
        return
    grid = puzzle.grid
    marks = [(rule, rule.to_mark(grid)) for rule in puzzle.rules]
    kinds = {mark.kind for index, (_, mark) in enumerate(marks) if mark and index in wanted}
    unsure = {mark.kind for rule, mark in marks if mark and _is_doubted(rule)}
    if kinds and puzzle.drawing:
        unsure.update(mark.kind for mark in find_marks(puzzle.drawing, grid).marks)
    described = [
        (rule, mark, rule.mark_name(), rule.describe()) for rule, mark in marks if mark and mark.kind in kinds
    ]
    meanings: dict[tuple[str, str], dict[frozenset[Cell], set[str]]] = {}
    for _, mark, name, sentence in described:
        meanings.setdefault((mark.kind, name), {}).setdefault(frozenset(located_at(mark)), set()).add(
            sentence
        )
    clear = {look for look, found in meanings.items() if len(set(map(frozenset, found.values()))) == 1}
    yield from (
        rule.describe() for index, (rule, mark) in enumerate(marks) if mark is None and index in wanted
    )
    # A sentence outranks what a link declares of its marks, so their declared neighbours are described too.
    for rule, mark, name, sentence in described:
        if rule.stated or _is_doubted(rule):
            continue
        if rule.gathers or ((mark.kind, name) in clear and mark.kind not in unsure):
            yield sentence
        else:
            drawn = find_marks(rule.shapes, grid).marks if rule.shapes else []
            cells = located_at(drawn[0] if len(drawn) == 1 else mark)
            yield rule.describe(f"{name} {spell(tuple(dict.fromkeys(cells)))}")


def _shading_sentence(key: ShadingKey) -> str:
    return f"For the answer check, colour the {key.means} cells{f' {key.color}' if key.color else ''}."
