"""A rule set and those that it extends, as one list of entries that are known to be well formed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from gridglot.formulas import parse
from gridglot.recognition.binding.interpretation import Digits, Interpretation
from gridglot.recognition.claims import HOUSES, ClaimSource, Meaning, Unmarked
from gridglot.recognition.marks.composed import COMPOSED
from gridglot.recognition.rulesets.entries import (
    LayerEntry,
    MarkEntry,
    MarkStatement,
    RuleEntry,
    StatingEntry,
    ValuesEntry,
    did_you_mean,
)
from gridglot.recognition.rulesets.lookup import MOST_EXTENDED, find_ruleset, is_file_name, too_many_extended
from gridglot.recognition.rulesets.ruleset import RuleSet
from gridglot.schema import REGISTRY, GridglotError
from gridglot.schema.errors import excerpt, first_fault
from gridglot.schema.layers import NamedLayers

# Each is looked for in the whole rules text.
MOST_POINTERS = 500
WHOLE = "`explains`"


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """Anything in a rule set that states a rule or explains a sentence."""

    ruleset: RuleSet
    place: str  # such as "[[marks]] entry 2"
    states: str  # for people to read
    statement: StatingEntry
    written: RuleEntry | ValuesEntry | None = None
    inherited: bool = False
    layer: str = ""  # the one that it declares

    @property
    def holds(self) -> str:
        return (self.statement.holds or "").strip()

    @property
    def mark_keys(self) -> MarkStatement | None:
        return self.statement if isinstance(self.statement, MarkStatement) else None

    @property
    def name(self) -> str:
        """What formulas call its marks."""
        return self.mark_keys.name if self.mark_keys else ""

    @property
    def rule(self) -> str:
        return self.written.rule if isinstance(self.written, RuleEntry) else ""

    @property
    def label(self) -> str:
        """Its place, and its file if that is not the one that the user gave."""
        return f"{self.place} of {self.ruleset.name}" if self.inherited and self.ruleset.name else self.place

    @property
    def source(self) -> ClaimSource:
        name = f" {excerpt(self.ruleset.name)}" if self.ruleset.name else ""
        return ClaimSource("ruleset", f"the rule set{name} says so, in {self.place}")

    @contextmanager
    def blamed(self, key: str = "") -> Iterator[None]:
        """Names this entry in any error."""
        try:
            yield
        except (ValueError, GridglotError) as error:
            problem = first_fault(error) if isinstance(error, ValidationError) else str(error)
            where = f"{key}: " if key else ""
            raise GridglotError(f"the rule set's {self.label} is not right: {where}{problem}") from None


@dataclass(frozen=True, slots=True)
class Combined:
    """What a later rule set defines stands in for what an earlier one does."""

    named: RuleSet | None  # by the user
    rulesets: tuple[RuleSet, ...]  # each after those that it extends
    entries: tuple[Entry, ...]
    keeps_text: bool
    define: Mapping[str, str] = field(default_factory=dict)
    layers: Mapping[str, LayerEntry] = field(default_factory=dict)

    def in_place_of_text(self) -> "Combined":
        return replace(self, keeps_text=False)

    def names_used(self, entry: Entry) -> frozenset[str]:
        """By its formula and message, directly or through definitions. Those count too."""
        text = entry.written.formula if isinstance(entry.written, ValuesEntry) else entry.holds
        if not text:
            return frozenset()
        formula = parse(text, self.define, entry.statement.message)
        return formula.names.union(formula.definitions)

    def all_names_used(self) -> set[str]:
        return {name for entry in self.entries for name in self.names_used(entry)}

    def is_plain(self, entry: Entry) -> bool:
        """Whether it is a rule on marks of one look, in place of the text.

        Such entries share out the marks as sentences do, the most specific first.
        """
        written, statement = entry.written, entry.statement
        return (
            isinstance(written, MarkEntry)
            and bool(written.rule)
            and not self.keeps_text
            and statement.model_fields_set <= {"explains", "title", "optional"}
            and {"any", *COMPOSED}.isdisjoint(written.kinds)
            and len(written.kinds) == len(written.labels) == 1
        )

    def interpretation(self) -> Interpretation:
        """What its built-in rules say, apart from those whose marks are picked one by one."""
        houses: dict[str, ClaimSource] = {}
        unmarked: list[Unmarked] = []
        meanings: list[Meaning] = []
        for entry in self.entries:
            written = entry.written
            if not isinstance(written, RuleEntry) or not written.rule:
                continue
            with entry.blamed():
                if isinstance(written, MarkEntry):
                    meaning = written.meaning(entry.source)
                    if self.is_plain(entry):
                        meanings.append(meaning)
                elif written.rule in HOUSES and not written.parameters():
                    houses[written.rule] = entry.source
                else:
                    rule = written.rule_type(frozenset())
                    fields = rule.model_validate(written.parameters()).parameters()
                    unmarked.append(Unmarked(rule, fields, loose=False, source=entry.source))
        latest = self.rulesets[::-1]
        digits = next((ruleset.digits for ruleset in latest if ruleset.digits), ())
        by_whole = ClaimSource("ruleset", "the rule set says so")
        return Interpretation(
            meanings=tuple(meanings),
            unmarked=tuple(unmarked),
            houses=houses,
            digits=Digits(tuple(sorted(set(digits))), by_whole) if digits else None,
            shading_key=next((ruleset.shading for ruleset in latest if ruleset.shading), None),
            without=tuple(kind for ruleset in latest for kind in ruleset.without),
        )


def combine(named: RuleSet | None, automatic: Sequence[RuleSet] = ()) -> Combined:
    """Raises GridglotError, which names the entry."""
    rulesets: list[RuleSet] = []
    for ruleset in (*automatic, *filter(None, [named])):
        _add_with_bases(ruleset, rulesets, 0)
    entries: list[Entry] = []
    for ruleset in rulesets:
        entries = _without(ruleset, entries)
        entries += _entries_of(ruleset, inherited=ruleset is not named)
    if sum(len(entry.statement.explains) for entry in entries) > MOST_POINTERS:
        raise GridglotError(
            f"the rule set points at more than the limit of {MOST_POINTERS} sentences; shorten it"
        )
    define: dict[str, tuple[str, str]] = {}
    for ruleset in rulesets:
        define |= {
            heading.partition("(")[0].strip(): (heading, text) for heading, text in ruleset.define.items()
        }
    layers = {name: layer for ruleset in rulesets for name, layer in ruleset.layers.items()}
    keeps_text = bool(automatic) or named is None or named.keeps_text
    if keeps_text is None:
        explains = any(entry.statement.explains for entry in entries if entry.ruleset.keeps_text is None)
        keeps_text = explains or any(ruleset.keeps_text for ruleset in rulesets)
    combined = Combined(named, tuple(rulesets), tuple(entries), keeps_text, dict(define.values()), layers)
    _check_formulas(combined)
    return combined


def _add_with_bases(ruleset: RuleSet, found: list[RuleSet], depth: int) -> None:
    if max(depth, len(found), len(ruleset.extends)) > MOST_EXTENDED:
        raise too_many_extended()
    for base in ruleset.extends:
        if is_file_name(base):
            raise GridglotError(
                f"only a rule set that is read from a file can extend {excerpt(str(base))}; "
                "copy that file's entries into this one"
            )
        _add_with_bases(find_ruleset(base), found, depth + 1)
    if ruleset not in found:
        found.append(ruleset)


def _without(ruleset: RuleSet, inherited: list[Entry]) -> list[Entry]:
    """The inherited entries that still hold."""
    titles = {entry.statement.title for entry in inherited}
    for name in ruleset.without:
        if ruleset.extends and name not in titles and name not in REGISTRY:
            raise GridglotError(
                f"the rule set's `without` names {excerpt(name)!r}{did_you_mean(name, [*titles, *REGISTRY])}, "
                "which is neither a kind of rule nor the title of an entry that it inherits"
            )
    dropped = set(filter(None, ruleset.without))
    return [
        entry
        for entry in inherited
        if dropped.isdisjoint((entry.rule, entry.statement.title))
        and not (ruleset.values and isinstance(entry.written, ValuesEntry))
    ]


def _entries_of(ruleset: RuleSet, *, inherited: bool) -> Iterator[Entry]:
    def entry(place: str, states: str = "", explains: tuple[str, ...] = ()) -> Entry:
        return Entry(ruleset, place, states, StatingEntry(explains=explains), inherited=inherited)

    if ruleset.explains or ruleset.called:
        yield entry(WHOLE, "the rule set as a whole", ruleset.explains)
    if ruleset.harmless:
        yield entry("`harmless`", "harmless", ruleset.harmless)
    for name, layer in ruleset.layers.items():
        found = entry(f"[layers.{excerpt(name)}]", f"a layer of type {layer.type}", layer.explains)
        with found.blamed():
            TypeAdapter(NamedLayers).validate_python({name: layer.spec()})
        yield replace(found, layer=name)
    if (values := ruleset.values) and values.formula.strip():
        statement = StatingEntry(explains=values.explains, says=values.says)
        yield Entry(ruleset, "[values]", values.formula, statement, values, inherited)
    for heading, group in (("rules", ruleset.rules), ("marks", ruleset.marks)):
        for number, written in enumerate(group, 1):
            found = entry(f"[[{heading}]] entry {number}")
            with found.blamed():
                statement = written.statement()
                states = _what_it_states(written, statement)
            if states:
                yield replace(found, states=states, statement=statement, written=written)


def _what_it_states(written: RuleEntry, statement: StatingEntry) -> str:
    """Empty for an entry of the template that has not been filled in. Such an entry does nothing at all."""
    holds = (statement.holds or "").strip()
    if written.rule and holds:
        raise ValueError("it has both `rule` and `holds`; make it two entries")
    if written.rule and (statement.says or statement.message):
        raise ValueError(f"`says` and `message` go with `holds`; {excerpt(written.rule)} has its own words")
    if written.rule or holds:
        return holds or " ".join([written.rule, *(f"{k}={v}" for k, v in written.parameters().items())])
    if isinstance(statement, MarkStatement) and statement.name:
        return f"marks called {statement.name}"
    if statement.holds is None and "rule" not in written.model_fields_set:
        raise ValueError("it states nothing; give it a formula under `holds`, or a built-in `rule`")
    return ""


def _check_formulas(combined: Combined) -> None:
    try:
        parse("true", combined.define)
    except GridglotError as error:
        raise GridglotError(f"the rule set's [define] is not right: {error}") from None
    names = {entry.name for entry in combined.entries}
    for entry in combined.entries:
        if entry.layer and (skips := combined.layers[entry.layer].skips):
            with entry.blamed("skips"):
                if combined.layers[entry.layer].type != "number" or skips not in names:
                    raise ValueError(
                        "it is for a number layer, and takes the `name` of an entry under [[marks]]"
                    )
        formulas = {"holds": entry.statement.holds}
        if entry.mark_keys:
            formulas["where"] = entry.mark_keys.where
        if isinstance(entry.written, ValuesEntry):
            formulas["formula"] = entry.written.formula
        for key, text in formulas.items():
            if text and text.strip():
                with entry.blamed(key):
                    parse(text, combined.define)
        with entry.blamed("message"):
            parse("true", combined.define, entry.statement.message)
