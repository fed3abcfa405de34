"""From a puzzle's rules and its stored answer to a verdict."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from gridglot.rules.houses import ALWAYS_IN_FORCE
from gridglot.schema import Board, Cell, GridglotError, Puzzle, Rule, Solution, UnknownRule, Violation
from gridglot.schema.cells import some_names
from gridglot.schema.errors import excerpt
from gridglot.schema.solution import LAYERS, Layer
from gridglot.verification.answers import Answer, key_violation, layers_of
from gridglot.verification.report import Report, Unchecked, Verdict

UNKNOWN_KIND = "gridglot does not know this kind of rule"
_UNDECIDED = {"digits": "no digit", "shading": "undecided shading", "regions": "no region"}
_UNEXPLAINED = {
    "sentence": "this sentence was not understood",
    "mark": "no rule accounts for this mark",
    "data": "it may be a rule, and was not understood",
}


def check_solution(puzzle: Puzzle, solution: Solution) -> Report:
    """The verdict on an answer, which may be partly filled."""
    needed = needed_layers(puzzle) or layers_of(solution) or ("digits",)
    rules = _rules_in_force(puzzle, needed)
    enforced = [rule for rule in rules if rule.suspended is None]
    answer = _laid_out(puzzle, solution, needed)
    violations = _violations(enforced, answer.board)
    unchecked = list(_unchecked(puzzle, rules, answer))

    key = _laid_out(puzzle, puzzle.solution, needed) if puzzle.solution else None
    notes = list(_unread(answer, needed, key if unchecked else None))
    if key and (faults := violations if answer.same_as(key) else _violations(enforced, key.board)):
        notes.append(
            f"The link's own answer breaks a rule ({faults[0].message}), so it is not used as an answer key."
        )
        key = None
    missing = list(_missing(puzzle, answer, needed, key))
    if key:
        differences = answer.differences(key)
        if unchecked:
            violations += [key_violation(layer, cells) for layer, cells in differences.items()]
        if not violations and (unchecked or differences):
            notes += _key_notes(answer, key, needed, differences, finished=not missing)

    findings = ((violations, Verdict.INVALID), (missing, Verdict.INCOMPLETE), (unchecked, Verdict.UNPROVEN))
    return Report(
        verdict=next((verdict for found, verdict in findings if found), Verdict.VALID),
        violations=tuple(violations),
        unchecked=tuple(unchecked),
        missing=tuple(missing),
        notes=tuple(notes),
    ).about(puzzle, solution)


def needed_layers(puzzle: Puzzle) -> tuple[Layer, ...]:
    """What an answer consists of: the layers that the rules read, or else those of the stored answer."""
    return _layers_read(puzzle) or (layers_of(puzzle.solution) if puzzle.solution else ())


def _layers_read(puzzle: Puzzle) -> tuple[Layer, ...]:
    kinds = {type(rule) for rule in puzzle.rules}
    read = {layer for kind in kinds if not kind.always_in_force for layer in kind.reads}
    return tuple([layer for layer in LAYERS if layer in read])


def _rules_in_force(puzzle: Puzzle, needed: Sequence[Layer]) -> list[Rule]:
    listed = set(map(type, puzzle.rules))
    # Where no rule speaks of digits, the grid's digits are a default that nobody chose.
    has_digit_rules = "digits" in _layers_read(puzzle)
    unlisted = [kind for kind in ALWAYS_IN_FORCE if has_digit_rules or not kind.fills_every_cell]
    rules = [*(kind() for kind in unlisted if kind not in listed), *puzzle.rules]
    return rules if "digits" in needed else [rule for rule in rules if not type(rule).fills_every_cell]


def _laid_out(puzzle: Puzzle, solution: Solution, needed: Sequence[Layer]) -> Answer:
    answer = Answer.of(puzzle, solution)
    if solution.loop is not None and "digits" not in needed:
        answer.board.loop_is_final = True  # printed numbers are clues here, not a start on the digits
    return answer


def _violations(rules: Iterable[Rule], board: Board) -> list[Violation]:
    found: list[Violation] = []
    for rule in rules:
        try:
            for violation in rule.check(board):
                if type(violation) is not Violation and not isinstance(violation, Violation):
                    raise TypeError(f"it yielded {type(violation).__name__}, not a Violation")
                found.append(violation)
        except Exception as error:  # a plugin's check is anybody's code
            raise GridglotError(
                f"the check of the rule {rule.kind!r} failed with {type(error).__name__}:"
                f" {excerpt(str(error), 200)}; fix {type(rule).__module__}.{type(rule).__qualname__}.check"
            ) from error
    return list(dict.fromkeys(found))


def _unchecked(puzzle: Puzzle, rules: Sequence[Rule], answer: Answer) -> Iterator[Unchecked]:
    alike: dict[tuple[str, str | None], list[Rule]] = {}
    for rule in rules:
        if rule.suspended is not None or type(rule) is UnknownRule:
            alike.setdefault((rule.kind, rule.suspended), []).append(rule)
    for group in alike.values():
        yield _unchecked_rules(group, answer.board)
    for item in puzzle.unexplained:
        what = f'"{item.text}"' if item.kind == "sentence" else item.text
        yield Unchecked(what=what, why=item.why or _UNEXPLAINED[item.kind], cells=item.cells)
    if all(type(rule).always_in_force for rule in rules):
        why = "none was found in the puzzle; a rule set can say what they are"
        yield Unchecked(what="The rules", why=why)
    if answer.symbols:
        why = "rules are checked on numbers alone"
        yield Unchecked(what="Entries that are not numbers", why=why, cells=tuple(answer.symbols))


def _unchecked_rules(group: Sequence[Rule], board: Board) -> Unchecked:
    first = group[0]
    times = f" ({len(group)} of them)" if len(group) > 1 else ""
    if type(first) is UnknownRule:
        why = f"{UNKNOWN_KIND}; load the plugin that defines it"
        return Unchecked(what=f"The rule {excerpt(first.kind)!r}{times}", why=why)
    places = dict.fromkeys(chain.from_iterable(rule.named_cells() for rule in group))
    return Unchecked(
        what=f"{first.title} rule{times}",
        why=first.suspended or "it is suspended",
        cells=() if places.keys() >= board.grid.cell_set else tuple(places),
        standard=tuple(_violations(group, board)),
    )


def _missing(puzzle: Puzzle, answer: Answer, needed: Sequence[Layer], key: Answer | None) -> Iterator[str]:
    for layer in needed:
        if layer == "loop":
            if layer not in answer.layers:
                yield "The answer has no loop."
            continue
        entries = answer.entries(layer)
        if len(entries) == len(puzzle.grid.cells):
            continue
        wanted: Iterable[Cell] = puzzle.grid.cells
        if key and layer in key.layers and _may_leave_gaps(puzzle, layer):
            wanted = key.entries(layer)
        if not (empty := sorted(cell for cell in wanted if cell not in entries)):
            continue
        if layer not in answer.layers:
            yield f"The answer has no {layer}."
        else:
            count = "1 cell has" if len(empty) == 1 else f"{len(empty)} cells have"
            yield f"{count} {_UNDECIDED[layer]}: {some_names(empty)}."


def _may_leave_gaps(puzzle: Puzzle, layer: Layer) -> bool:
    """Whether no rule in force says that every cell is filled, so the stored answer shows which are."""
    doubted = any(type(rule).fills_every_cell and rule.suspended is not None for rule in puzzle.rules)
    return layer not in _layers_read(puzzle) or (layer == "digits" and doubted)


def _unread(answer: Answer, needed: Sequence[Layer], key: Answer | None) -> Iterator[str]:
    for layer in answer.layers:
        if layer not in needed and not (key and layer in key.layers):
            yield f"No rule is about the {layer}, so that part of the answer was not checked."


def _key_notes(
    answer: Answer, key: Answer, needed: Sequence[Layer], differences: dict[Layer, list[Cell]], finished: bool
) -> Iterator[str]:
    """How an answer that breaks nothing stands to the stored one."""
    if cells := sorted({cell for layer in needed for cell in differences.get(layer, ())}):
        where = f"differs from the link's own at {some_names(cells)}"
        yield f"The puzzle has a second solution: this one {where}." if finished else f"This answer {where}."
    elif (
        finished and not differences and (compared := [name for name in key.layers if name in answer.layers])
    ):
        part = "" if len(compared) == len(key.layers) else f" in its {' and '.join(compared)}"
        yield f"It agrees with the link's own answer{part}."
