"""Every way in which a grammar matches some tokens, so that a caller can refuse a text with two meanings.

Each name becomes a small automaton when it is first needed, and each state learns its moves on a symbol when
it first meets that symbol. So a grammar costs little to load, and little to use on a sentence.
"""

from collections.abc import Iterator
from typing import Any

from gridglot.parsing.lexicon import Lexicon, Tokens
from gridglot.parsing.patterns import PatternNode, Production, parse_pattern, productions

# In the order of the text. A role may come more than once, and its value may be more roles.
Roles = tuple[tuple[str, Any], ...]
# The flags that must and must not be there, roles to add, a name to match in place of a token, the role that
# takes what was matched, and the next state, which is None at the end of a production.
_Move = tuple[int, int, Roles, "_State | None", str, "_State | None"]
# Past this, the text is taken not to match, which keeps the time linear however ambiguous it is.
_MOST_STEPS_A_TOKEN = 400


class _State:
    __slots__ = ("edges", "exits", "members", "moves")

    def __init__(self, members: tuple["_State", ...] = ()) -> None:
        self.edges: list[tuple[PatternNode, _State | None]] = []
        self.members = members  # of a state that stands for several, where productions start alike
        self.exits: list[tuple[frozenset[str] | None, _Move]] | None = None
        self.moves: dict[str, tuple[_Move, ...]] = {}


_NOTHING = PatternNode("sequence", ())


class Grammar:
    """`patterns` describes the notation of `source`."""

    def __init__(self, source: str, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.productions: dict[str, list[Production]] = {}
        for production in productions(source):
            self.productions.setdefault(production.name, []).append(production)
        self._starts: dict[str, _State] = {}
        self._unions: dict[tuple[_State, ...], _State] = {}
        self._classes: dict[str, frozenset[str] | None] = {}

    def start(self, name: str) -> _State:
        if name not in self._starts:
            state = _State()
            state.edges = [(parse_pattern(production.pattern), None) for production in self.productions[name]]
            self._starts[name] = state
        return self._starts[name]

    def learn(self, state: _State, symbol: str) -> tuple[_Move, ...]:
        moves: list[_Move] = []
        for member in state.members:
            known = member.moves.get(symbol)
            moves += self.learn(member, symbol) if known is None else known
        if state.exits is None:
            state.exits = [way for node, after in state.edges for way in self._exits(node, after, 0, 0, ())]
        for symbols, move in state.exits:
            callee = move[3]
            if callee is not None:
                known = callee.moves.get(symbol)
                if self.learn(callee, symbol) if known is None else known:
                    moves.append(move)
            elif symbols is None or symbol in symbols:
                moves.append(move)
        state.moves[symbol] = learnt = self._merged(moves) if len(moves) > 1 else tuple(moves)
        return learnt

    def _merged(self, moves: list[_Move]) -> tuple[_Move, ...]:
        """Moves that differ only in their next state become one, so a shared start is matched once."""
        alike: dict[tuple[int, int, Roles, _State | None, str, bool], dict[_State | None, None]] = {}
        for need, bar, roles, callee, role, after in moves:
            alike.setdefault((need, bar, roles, callee, role, after is None), {})[after] = None
        merged = []
        for (need, bar, roles, callee, role, _), afters in alike.items():
            members = tuple(filter(None, afters))
            if len(members) > 1:
                after = self._unions.get(members) or self._unions.setdefault(members, _State(members))
            else:
                after = members[0] if members else None
            merged.append((need, bar, roles, callee, role, after))
        return tuple(merged)

    def _exits(
        self, node: PatternNode, after: _State | None, need: int, bar: int, roles: Roles
    ) -> Iterator[tuple[frozenset[str] | None, _Move]]:
        """The first token or name of each way through `node`, and the symbols that it takes."""
        kind, content, role = node
        if symbols := self._symbols(node):
            role = content[0].role if kind == "choice" else role
            yield symbols, (need, bar, roles, None, role, after or _FINAL)
        elif kind == "name":
            yield None, (need, bar, roles, self.start(content), role, after or _FINAL)
        elif kind == "choice":
            for option in content:
                yield from self._exits(option, after, need, bar, roles)
        elif kind == "sequence" and content:
            if len(content) > 1:
                after = _before(PatternNode("sequence", content[1:]), after)
            yield from self._exits(content[0], after, need, bar, roles)
        elif kind == "optional":
            yield from self._exits(content, after, need, bar, roles)
            yield from self._exits(_NOTHING, after, need, bar, roles)
        elif kind == "repeat":
            again = _State()
            again.edges = [(content, again), (_NOTHING, after)]
            yield from self._exits(_NOTHING, again, need, bar, roles)
        else:
            if kind == "flag":
                need |= self.lexicon.flags[content]
            elif kind == "no-flag":
                bar |= self.lexicon.flags[content]
            elif kind == "role":
                roles += ((role, content),)
            if after is None:
                yield None, (need, bar, roles, None, "", None)
            else:
                for next_node, next_after in after.edges:
                    yield from self._exits(next_node, next_after, need, bar, roles)

    def _symbols(self, node: PatternNode) -> frozenset[str] | None:
        """The symbols of a node that is one token out of several, which then needs no automaton."""
        if node.kind == "symbol":
            if node.content not in self.lexicon.symbols:
                raise ValueError(f"the grammar uses {node.content!r}, which is no symbol of its lexicon")
            return frozenset((node.content,))
        if node.kind == "name":
            if node.content not in self._classes:
                self._classes[node.content] = None
                options = [option for option, _ in self.start(node.content).edges]
                if not any(_captures(option) for option in options):
                    self._classes[node.content] = self._symbols(PatternNode("choice", options))
            return self._classes[node.content]
        if node.kind != "choice" or len({_captures(option) for option in node.content}) > 1:
            return None
        found: frozenset[str] = frozenset()
        for option in node.content:
            if not (symbols := self._symbols(option)):
                return None
            found |= symbols
        return found


def _captures(node: PatternNode) -> str:
    return _captures(node.content[0]) if node.kind == "choice" else node.role


def _before(node: PatternNode, after: _State | None) -> _State:
    state = _State()
    state.edges = [(node, after)]
    return state


_FINAL = _before(_NOTHING, None)


class Matcher:
    """For one text. It remembers what it has matched, so asking again is free."""

    def __init__(self, grammar: Grammar, tokens: Tokens) -> None:
        self.grammar = grammar
        self.tokens = tokens
        self._found: dict[tuple[_State, int], list[tuple[int, Roles]]] = {}
        self._steps_left = _MOST_STEPS_A_TOKEN * len(tokens.symbols)

    def matches(self, name: str, start: int = 0) -> list[tuple[int, Roles]]:
        """Where each match of a name such as "<mark>" ends, and its roles."""
        state = self.grammar.start(name)
        found = self._found.get((state, start))
        if found is None:
            found = self._run(state, start)
        return found if self._steps_left > 0 else []

    def whole(self, name: str) -> list[Roles]:
        """The roles of each match that takes every token."""
        last = len(self.tokens.symbols) - 1
        return [roles for end, roles in self.matches(name) if end == last]

    def _run(self, first: _State, start: int) -> list[tuple[int, Roles]]:
        # This loop is most of the cost of reading a text, hence the local names.
        symbols, values, flags = self.tokens.symbols, self.tokens.values, self.tokens.flags
        memo = self._found
        found: list[tuple[int, Roles]] = []
        paths: list[tuple[_State, int, Roles]] = [(first, start, ())]
        most = self._steps_left
        for state, at, roles in paths:
            moves = state.moves.get(symbols[at])
            if moves is None:
                moves = self.grammar.learn(state, symbols[at])
            for need, bar, added, callee, role, after in moves:
                if (need or bar) and (flags[at] & need != need or flags[at] & bar):
                    continue
                held = roles + added
                if after is None:
                    found.append((at, held))
                elif callee is None:
                    if after.moves.get(symbols[at + 1]) != ():
                        paths.append((after, at + 1, (*held, (role, values[at])) if role else held))
                else:
                    inner = memo.get((callee, at))
                    for end, more in self._run(callee, at) if inner is None else inner:
                        if after.moves.get(symbols[end]) != ():
                            paths.append((after, end, (*held, (role, more)) if role else held + more))
            if len(paths) > most:
                break
        self._steps_left -= len(paths)
        if len(found) > 1:
            found = list(dict.fromkeys(found))
        memo[first, start] = found
        return found
