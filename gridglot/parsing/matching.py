"""Every way in which a grammar matches some tokens, so that a caller can refuse a text with two meanings.

Each name becomes a small automaton when it is first needed, and each state learns its moves on a symbol when
it first meets that symbol. So a grammar costs little to load, and little to use on a sentence. A move is
tried only if the token after it can follow, which spares most of the attempts that would fail.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from gridglot.parsing.lexicon import Lexicon, Tokens
from gridglot.parsing.patterns import PatternNode, Production, parse_pattern, productions

# In the order of the text. A role may come more than once, and its value may be more roles.
Roles = tuple[tuple[str, Any], ...]
# The flags that must and must not be there, roles to add, a name to match in place of a token, the role that
# takes what was matched, and the next state.
_Move = tuple[int, int, Roles, "_State | None", str, "_State"]
# A way to finish a production: the same flags and roles.
_Ending = tuple[int, int, Roles]
# A set of symbols, with a bit for each.
_Symbols = int
# In such a set: the production may end here, so anything can follow.
_MAY_END = 1
# Past this, the text is taken not to match, which keeps the time linear however ambiguous it is.
_MOST_STEPS_A_TOKEN = 400


class _State:
    __slots__ = ("edges", "endings", "exits", "first", "members", "moves", "second")

    def __init__(self, members: tuple["_State", ...] = ()) -> None:
        self.edges: list[tuple[PatternNode, _State | None]] = []
        self.members = members  # of a state that stands for several, where productions start alike
        self.exits: list[tuple[_Symbols, _Move]] = []  # each move, with the symbols that it starts on
        self.endings: list[_Ending] = []
        self.first: _Symbols = 0  # what it can start on, once the exits and endings are known
        self.moves: dict[str, list[tuple[_Symbols, _Move]]] = {}  # each, with the symbols that can be second
        self.second: dict[str, _Symbols] = {}  # all of those symbols


_NOTHING = PatternNode("sequence", ())


class Grammar:
    """`patterns` describes the notation of `source`."""

    def __init__(self, source: str, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.productions: dict[str, list[Production]] = {}
        for production in productions(source):
            self.productions.setdefault(production.name, []).append(production)
        self._starts: dict[str, _State] = {}
        self._final = _before(_NOTHING, None)
        self._unions: dict[tuple[_State, ...], _State] = {}
        self._classes: dict[str, _Symbols] = {}
        self._bits = {symbol: 2 << index for index, symbol in enumerate(sorted(lexicon.symbols))}
        # A token meets a set that has its symbol, or that lets anything follow.
        self.meets = {symbol: bit | _MAY_END for symbol, bit in self._bits.items()}

    def start(self, name: str) -> _State:
        if name not in self._starts:
            state = _State()
            state.edges = [(parse_pattern(production.pattern), None) for production in self.productions[name]]
            self._starts[name] = state
        return self._starts[name]

    def expand(self, state: _State) -> _Symbols:
        """Finds the exits of a state, and returns the symbols that they start on."""
        ways = [way for node, after in state.edges for way in self._exits(node, after, 0, 0, ())]
        exits, endings, first = [], [], 0
        for symbols, move in ways:
            first |= symbols
            if symbols == _MAY_END:
                endings.append(move[:3])
            else:
                exits.append((symbols, move))
        for member in state.members:
            first |= member.first or self.expand(member)
            exits += member.exits
            endings += member.endings
        state.exits, state.endings, state.first = exits, list(dict.fromkeys(endings)), first
        return first

    def learn(self, state: _State, symbol: str) -> list[tuple[_Symbols, _Move]]:
        """Finds the moves of a state on a symbol."""
        if not state.first:
            self.expand(state)
        token = self.meets[symbol]
        moves = [move for symbols, move in state.exits if symbols & token]
        learnt, either = [], 0
        for move in self._merged(moves) if len(moves) > 1 else moves:
            callee, after = move[3], move[5]
            if callee is not None and symbol not in callee.second:
                self.learn(callee, symbol)
            second = _MAY_END if callee is None else callee.second[symbol]
            if second & _MAY_END:
                second = (second ^ _MAY_END) | (after.first or self.expand(after))
            learnt.append((second, move))
            either |= second
        state.moves[symbol], state.second[symbol] = learnt, either
        return learnt

    def _merged(self, moves: list[_Move]) -> list[_Move]:
        """Moves that differ only in their next state become one, so a shared start is matched once."""
        alike: dict[object, list[_Move]] = {}
        for move in moves:
            alike.setdefault(move[:5], []).append(move)
        merged = []
        for group in alike.values():
            move = group[0]
            if len(group) > 1 and len(members := tuple({each[5]: None for each in group})) > 1:
                union = self._unions.get(members) or self._unions.setdefault(members, _State(members))
                move = (*move[:5], union)
            merged.append(move)
        return merged

    def _exits(
        self, node: PatternNode, after: _State | None, need: int, bar: int, roles: Roles
    ) -> Iterator[tuple[_Symbols, _Move]]:
        """The first token or name of each way through `node`, and the symbols that it takes; or its end."""
        kind, content, role = node
        if symbols := self._symbols(node):
            role = content[0].role if kind == "choice" else role
            yield symbols, (need, bar, roles, None, role, after or self._final)
        elif kind == "name":
            callee = self.start(content)
            yield callee.first or self.expand(callee), (need, bar, roles, callee, role, after or self._final)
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
                yield _MAY_END, (need, bar, roles, None, "", self._final)
            else:
                for next_node, next_after in after.edges:
                    yield from self._exits(next_node, next_after, need, bar, roles)

    def _symbols(self, node: PatternNode) -> _Symbols:
        """The symbols of a node that is one token out of several, which then needs no automaton."""
        if node.kind == "symbol":
            if node.content not in self.lexicon.symbols:
                raise ValueError(f"the grammar uses {node.content!r}, which is no symbol of its lexicon")
            return self._bits[node.content]
        if node.kind == "name":
            if node.content not in self._classes:
                self._classes[node.content] = 0
                options = [option for option, _ in self.start(node.content).edges]
                if not any(_captures(option) for option in options):
                    self._classes[node.content] = self._symbols(PatternNode("choice", options))
            return self._classes[node.content]
        if node.kind != "choice" or len({_captures(option) for option in node.content}) > 1:
            return 0
        found = 0
        for option in node.content:
            if not (symbols := self._symbols(option)):
                return 0
            found |= symbols
        return found


def _captures(node: PatternNode) -> str:
    return _captures(node.content[0]) if node.kind == "choice" else node.role


def _before(node: PatternNode, after: _State | None) -> _State:
    state = _State()
    state.edges = [(node, after)]
    return state


class Matcher:
    """For one text. It remembers what it has matched, so asking again is free."""

    def __init__(self, grammar: Grammar, tokens: Tokens) -> None:
        self.grammar = grammar
        self.tokens = tokens
        self._meets = [*map(grammar.meets.__getitem__, tokens.symbols), _MAY_END]
        self._found: list[dict[_State, list[tuple[int, Roles]]]] = [{} for _ in tokens.symbols]
        self._steps_left = _MOST_STEPS_A_TOKEN * len(tokens.symbols)

    def matches(self, name: str, start: int = 0) -> list[tuple[int, Roles]]:
        """Where each match of a name such as "<mark>" ends, and its roles."""
        state = self.grammar.start(name)
        found = self._found[start].get(state)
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
        memo, meets, grammar = self._found, self._meets, self.grammar
        found: list[tuple[int, Roles]] = []
        paths: list[tuple[_State, int, Roles]] = [(first, start, ())]
        steps_left = self._steps_left
        inner: Iterable[tuple[int, Any]] | None
        for state, at, roles in paths:
            moves = state.moves.get(symbols[at])
            if moves is None:
                moves = grammar.learn(state, symbols[at])
            following = meets[at + 1]
            for second, move in moves:
                if not second & following:
                    continue
                need, bar, added, callee, role, after = move
                if (need or bar) and (flags[at] & need != need or flags[at] & bar):
                    continue
                if callee is None:
                    inner = ((at + 1, values[at] if role else ()),)
                elif (inner := memo[at].get(callee)) is None:
                    inner = self._run(callee, at)
                for end, more in inner:
                    if not (onward := (after.first or grammar.expand(after)) & meets[end]):
                        continue
                    held = roles + added + (((role, more),) if role else more)
                    if onward != _MAY_END:
                        paths.append((after, end, held))
                    for need, bar, last in after.endings:
                        if not (need or bar) or (flags[end] & need == need and not flags[end] & bar):
                            found.append((end, held + last))
            if len(paths) + len(found) > steps_left:
                break
        self._steps_left -= len(paths) + len(found)
        if len(found) > 1:
            found = list(dict.fromkeys(found))
        memo[start][first] = found
        return found
