"""From a formula's text to a checked syntax tree. Python's parser reads it; nothing ever runs it."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from gridglot.formulas.errors import (
    MAX_BRACKETS,
    MAX_DEFINITIONS,
    MAX_LENGTH,
    MAX_NESTING,
    FormulaError,
    too_deep,
)
from gridglot.schema.errors import excerpt

Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp

# A formula in a message, or a doubled brace, which stands for one.
GAP = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_QUOTED_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")
_HEADING = re.compile(r"\s*([^\W\d]\w*)\s*(?:\(\s*([^\W\d]\w*(?:\s*,\s*[^\W\d]\w*)*)\s*\))?\s*")
# Habits from spreadsheets, mathematics and other languages, with what to write instead.
_COMMON_MISTAKES = {
    r":=": "a formula cannot assign; put a named formula under [define]",
    r"<>|≠|=/=": "write != for 'is not equal to'",
    r"=<|≤": "write <= for 'at most'",
    r"=>|≥|->": "write >= for 'at least', or implies(a, b) for 'if a then b'",
    r"(?<![=!<>])=(?!=)": "write == to compare; a function's arguments go in order, without names",
    r"&&|\b(?:AND)\b": "write 'and' between the two parts",
    r"\|\||\b(?:OR)\b": "write 'or' between the two parts",
    r"!(?!=)|~|\b(?:NOT)\b": "write 'not'",
    r"\^": "write ** for a power, or != for 'one but not both'",
    r"[×·]": "write * to multiply",
    r"÷": "write / to divide",
    r"[−–—]": "write a plain - to subtract",
    r"[“”‘’]": 'write plain quotes, as in "A"',
    r"(?<!\w)\d[\d.]*[^\W\d]": "a number runs into a letter; to multiply, write 2 * x",
    r"\blambda\b": "there is no lambda; use a list such as [f(c) for c in cells], or [define]",
}
_COMMON_MISTAKE = re.compile("|".join(f"({pattern})" for pattern in _COMMON_MISTAKES))
_ALLOWED = (
    ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Compare, ast.Call, ast.Constant, ast.Attribute,
    ast.Subscript, ast.Slice, ast.Name, ast.List, ast.Tuple, ast.Set, ast.GeneratorExp, ast.ListComp, ast.SetComp,
)  # fmt: skip
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.BitAnd, ast.BitOr)


@dataclass(frozen=True, eq=False)
class ParsedText:
    """One expression: a formula's own, or that of a definition."""

    text: str
    tree: ast.expr
    depth: int
    parameters: tuple[str, ...] = ()
    # The names that it uses and does not bind, called or not, each with its first use.
    free: dict[str, ast.Name] = field(default_factory=dict)

    @cached_property
    def bound(self) -> set[str]:
        """The names of its loops and parameters."""
        stored = (part for part in ast.walk(self.tree) if isinstance(part, ast.Name))
        return {part.id for part in stored if isinstance(part.ctx, ast.Store)}.union(self.parameters)

    def _line(self, number: int) -> str:
        """The tree counts from a line that holds only an opening bracket."""
        lines = self.text.split("\n")
        return lines[min(max(number - 2, 0), len(lines) - 1)]

    def _column(self, number: int, offset: int) -> int:
        return len(self._line(number).encode()[:offset].decode(errors="ignore"))

    def blame(self, error: FormulaError, part: ast.expr) -> FormulaError:
        line, start = self._line(part.lineno), self._column(part.lineno, part.col_offset)
        ends_here = part.end_lineno == part.lineno
        end = self._column(part.lineno, part.end_col_offset or 0) if ends_here else len(line)
        return error.at(line, start, end)


@dataclass(frozen=True, eq=False)
class Formula:
    """A parsed formula, with the definitions that it uses. `names` is every name that it leaves unbound."""

    source: ParsedText
    definitions: Mapping[str, ParsedText]
    names: frozenset[str]
    # The formulas of its message.
    gaps: tuple[ParsedText, ...] = ()
    bound: Mapping[str, Any] = field(default_factory=dict)

    def given(self, names: Mapping[str, Any]) -> "Formula":
        """The same formula, with what some of its names stand for."""
        return replace(self, bound={**self.bound, **names})

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def canonical_text(self) -> str:
        """With its definitions, and whatever its spacing, brackets and comments."""
        sources = {"": self.source, **self.definitions}
        return "; ".join(f"{name}{s.parameters} {ast.unparse(s.tree)}" for name, s in sorted(sources.items()))

    @cached_property
    def define(self) -> dict[str, str]:
        """The definitions that it uses, as `parse` takes them."""
        return {
            f"{name}({', '.join(source.parameters)})" if source.parameters else name: source.text
            for name, source in sorted(self.definitions.items())
        }


def parse(text: str, define: Mapping[str, str] | None = None, message: str = "") -> Formula:
    """`define` maps a heading such as "big(m)" or "corners" to its formula. Raises FormulaError.

    The names and definitions that the {formulas} of a `message` use count as used.
    """
    return _parse(text, tuple(define.items()) if define else (), message)


@lru_cache(maxsize=1024)
def _parse(text: str, define: tuple[tuple[str, str], ...], message: str) -> Formula:
    if len(message) > MAX_LENGTH:
        raise FormulaError(f"the message is over the limit of {MAX_LENGTH:,} characters; shorten it")
    source, known = _source(text), _definitions(define)
    used: dict[str, int] = {}
    gaps = [_source(gap[1]) for gap in GAP.finditer(message) if gap[1] is not None]
    for part in (source, *gaps):
        _nesting(part, known, used, ())
    definitions = {name: known[name] for name in used}
    names = {name for part in (source, *definitions.values()) for name in part.free}
    only_in_message = {name for gap in gaps for name in gap.free}.difference(names)
    if only_in_message:  # a message may also speak of the loops' own names
        names |= only_in_message.difference(*(part.bound for part in (source, *definitions.values())))
    return Formula(source, definitions, frozenset(names.difference(used)), tuple(gaps))


@lru_cache(maxsize=32)
def _definitions(define: tuple[tuple[str, str], ...]) -> dict[str, ParsedText]:
    if len(define) > MAX_DEFINITIONS:
        raise FormulaError(f"there are more than {MAX_DEFINITIONS} definitions, the limit")
    known = {}
    for heading, text in define:
        if len(heading) > MAX_LENGTH or not (found := _HEADING.fullmatch(heading)):
            raise FormulaError(f'{excerpt(heading)!r} cannot be defined; write a name, or "name(a, b)"')
        parameters = tuple(re.findall(r"\w+", found[2] or ""))
        if found[1] in known or len(set(parameters)) < len(parameters):
            raise FormulaError(f"{excerpt(heading)} defines a name twice; rename one")
        known[found[1]] = _source(text, parameters)
    return known


def _nesting(
    source: ParsedText, known: dict[str, ParsedText], used: dict[str, int], inside: tuple[str, ...]
) -> int:
    """How deep it is with its definitions written out. `used` gathers those, each with its own depth."""
    deepest = 0
    for name in (name for name in source.free if name in known):
        if name in inside:
            problem = f"{name} is defined in terms of itself, which a definition may not be"
            raise source.blame(FormulaError(problem), source.free[name])
        if name not in used:
            used[name] = _nesting(known[name], known, used, (*inside, name))
        deepest = max(deepest, used[name])
    if (depth := deepest + source.depth) > MAX_NESTING:
        raise too_deep()
    return depth


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level := [child for part in level for child in ast.iter_child_nodes(part)]:
        depth += 1
    return max(depth, 1)


@lru_cache(maxsize=1024)
def _source(text: str, parameters: tuple[str, ...] = ()) -> ParsedText:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"the formula is over the limit of {MAX_LENGTH:,} characters; split it up")
    text = re.sub(r"[^\S\n]", " ", text).strip()
    _check_characters(text)
    try:
        tree = ast.parse(f"(\n{text}\n)", mode="eval").body
    except SyntaxError as error:
        raise _syntax_error(text, error) from None
    except (RecursionError, MemoryError):
        raise too_deep() from None
    if (depth := _depth(tree)) > MAX_NESTING:
        raise too_deep()
    source = ParsedText(text, tree, depth, parameters)
    for name in _free_names(source, tree, frozenset(parameters)):
        source.free.setdefault(name.id, name)
    return source


def _check_characters(text: str) -> None:
    def refuse(problem: str, start: int, end: int) -> FormulaError:
        line_start = text.rfind("\n", 0, start) + 1
        line = text[line_start:].partition("\n")[0]
        return FormulaError(problem).at(line, start - line_start, end - line_start)

    is_plain = "\\" not in text and text.replace("\n", "").isprintable()
    if not is_plain:
        for index, character in enumerate(text):
            if character == "\\" or not (character.isprintable() or character == "\n"):
                raise refuse("a formula cannot hold this character; take it out", index, index + 1)
    bare = _QUOTED_OR_COMMENT.sub(lambda found: found[0][0].strip("#").ljust(len(found[0])), text)
    if not bare.strip():
        raise FormulaError("the formula is empty; write something such as sum(cells) == clue")
    if mistake := _COMMON_MISTAKE.search(bare):
        raise refuse(list(_COMMON_MISTAKES.values())[(mistake.lastindex or 1) - 1], *mistake.span())
    opened: list[int] = []
    for bracket in re.finditer(r"[][(){}]", bare):
        if bracket[0] in "([{":
            opened.append(bracket.start())
            if len(opened) > MAX_BRACKETS:
                raise refuse(f"brackets are nested more than {MAX_BRACKETS} deep", *bracket.span())
        elif not opened or bare[opened.pop()] + bracket[0] not in ("()", "[]", "{}"):
            raise refuse("this bracket closes nothing that was opened", *bracket.span())
    if opened:
        raise refuse("this bracket is never closed", opened[-1], opened[-1] + 1)


def _syntax_error(text: str, error: SyntaxError) -> FormulaError:
    lines, number = text.split("\n"), (error.lineno or 2) - 2
    problem = "the formula cannot be read here"
    if "'else'" in error.msg:
        problem = "an 'if' needs its 'else'; for 'if a then b', write implies(a, b)"
    elif "parenthesized" in error.msg:
        problem = "put square brackets round this list"
    elif "comma" in error.msg:
        problem += "; an operator or a comma may be missing"
    if number >= len(lines):
        return FormulaError("the formula ends too soon").at(lines[-1], len(lines[-1]), 0)
    return FormulaError(problem).at(lines[max(number, 0)], max((error.offset or 1) - 1, 0), 0)


def _free_names(source: ParsedText, part: ast.expr, bound: frozenset[str]) -> Iterator[ast.Name]:
    """Also refuses whatever is not in the language."""
    if problem := _unsupported(part):
        raise source.blame(FormulaError(problem), part)
    if isinstance(part, ast.Name):
        if part.id not in bound:
            yield part
    elif isinstance(part, Comprehension):
        for loop in part.generators:
            yield from _free_names(source, loop.iter, bound)
            bound |= _targets(source, loop.target)
            for test in loop.ifs:
                yield from _free_names(source, test, bound)
        yield from _free_names(source, part.elt, bound)
    else:
        for child in ast.iter_child_nodes(part):
            if isinstance(child, ast.expr):
                yield from _free_names(source, child, bound)


def _targets(source: ParsedText, target: ast.expr) -> set[str]:
    if isinstance(target, ast.Name):
        return {target.id}
    if not isinstance(target, ast.Tuple | ast.List):
        raise source.blame(FormulaError("write a name, or several with commas, after 'for'"), target)
    return set().union(*(_targets(source, part) for part in target.elts))


def _unsupported(part: ast.expr) -> str | None:
    if isinstance(part, ast.Starred):
        return "there is no * before a list; pass the list itself"
    if isinstance(part, ast.Call) and not isinstance(part.func, ast.Name):
        return "only a function can be called; write count(cells, 5), not cells.count(5)"
    if (
        not isinstance(part, _ALLOWED)
        or (isinstance(part, ast.Call) and part.keywords)
        or (isinstance(part, ast.BinOp) and not isinstance(part.op, _OPERATORS))
        or (isinstance(part, ast.Constant) and not isinstance(part.value, int | float | str | None))
        or (isinstance(part, Comprehension) and any(loop.is_async for loop in part.generators))
    ):
        return "this is not part of the formula language"
    return None
