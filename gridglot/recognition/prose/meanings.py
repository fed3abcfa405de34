"""What a parsed sentence means. If its parses disagree, it means nothing."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from gridglot.recognition.claims import CageFact, Exhaustive, Houses, Meaning
from gridglot.recognition.prose.built_in.table import built_in
from gridglot.recognition.prose.formulas.claims import as_formula
from gridglot.recognition.prose.formulas.relations import read_relation
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.idioms import IDIOMS
from gridglot.recognition.prose.mark_phrases import MarkPhrase
from gridglot.recognition.prose.names import claims_of_names, phrase_named, rules_named
from gridglot.recognition.prose.notes import Finding, MayRepeat, Name, Part, notes_in
from gridglot.recognition.prose.parses import Clause, Parse, ParsedSentence
from gridglot.recognition.prose.statements import Context, Statement, mark_of, statements_of
from gridglot.recognition.prose.titles import is_title, mark_in_title
from gridglot.schema import Grid, Rule

_MOST_KEPT_READINGS = 8
# An example may put a rule's word in other words.
_IMPLIES = {
    **dict.fromkeys(("largest", "smallest", "increase", "between", "skyscraper", "inequality"), "more less"),
    **dict.fromkeys(("repeat", "different", "same"), "twice same different repeat"),
    **dict.fromkeys(("ratio", "double", "twice"), "double twice half ratio"),
    "consecutive": "differ",
    "mean": "sum divide",
    "parity": "odd even",
    "segment": "divide",
    "modulo": "divide",
    "sum": "count",
    "concatenation": "divide",
}


class Reading(NamedTuple):
    findings: tuple[Finding, ...]
    context: Context  # for the next sentence


class Setting(NamedTuple):
    """What a sentence is read against."""

    grid: Grid
    context: Context
    # The symbols of the rule that an example in it may illustrate; empty if there is no such rule.
    illustrated: Set[str]


def read_sentence(sentence: ParsedSentence, setting: Setting) -> Reading | None:
    if not sentence.parses and not sentence.after_title:
        return None
    if "eg" in sentence.tokens.symbols or "ie" in sentence.tokens.symbols:
        return _reading_of(sentence, setting)
    # With no example in it, a sentence means the same whenever its context and grid are the same.
    grid, known = setting.grid, sentence.readings
    key = setting.context, grid.rows, grid.cols, grid.digits, grid.holes
    if key not in known:
        if len(known) >= _MOST_KEPT_READINGS:
            return _reading_of(sentence, setting)
        known[key] = _reading_of(sentence, setting)
    reading: Reading | None = known[key]
    return reading


def _reading_of(sentence: ParsedSentence, setting: Setting) -> Reading | None:
    symbols = sentence.tokens.symbols
    if sentence.goes_on:
        setting = setting._replace(context=setting.context._replace(near=True))
    readings = _readings(sentence.parses, symbols, setting)
    if not readings and sentence.title_length:
        context = Context(mark_in_title(sentence), near=True)
        titled = _readings(sentence.after_title, symbols, setting._replace(context=context))
        readings = [reading for reading in titled if is_title(sentence, reading.findings)]
    if len(readings) < 2:
        return readings[0] if readings else None
    # A parse that takes some words for a mere name or gloss claims less than the others, but nothing else.
    fullest = max(readings, key=lambda reading: (len(_definite(reading.findings)), len(reading.findings)))
    claimed = (finding for reading in readings for finding in _definite(reading.findings))
    return fullest if all(finding in fullest.findings for finding in claimed) else None


def _readings(parses: Sequence[Parse], symbols: list[str], setting: Setting) -> list[Reading]:
    return [reading for parse in parses if (reading := _read(parse, symbols, setting))]


def _definite(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if not _is_name(finding) and type(finding) is not MayRepeat]


def _is_name(finding: Finding) -> bool:
    if type(finding) is Name:
        return type(finding.claim) is Meaning
    if type(finding) is Part:
        return finding.part == "name"
    return (type(finding) is Meaning and finding.weak) or (
        type(finding) is CageFact and finding.fact == "killer"
    )


def _read(parse: Parse, symbols: list[str], setting: Setting) -> Reading | None:
    findings: list[Finding] = []
    heading: Sequence[Finding] = ()
    context = setting.context
    for clause in parse:
        said = clause.said
        if said.last("form") == "example":
            own = symbols[: symbols.index("eg")] if "eg" in symbols else symbols
            if not _illustrates(said, setting.illustrated | set(own) if findings else setting.illustrated):
                return None
            continue
        if (read := _read_clause(said, context, setting.grid)) is None:
            return None
        found, spoken_of = read
        if "bare" in said and not found and not clause.heads and len(parse) > 1:
            return None  # only a noun, which may confine what follows
        # The same goes for "Red lines are renbans: their digits total 20".
        named = {name.claim.rule for name in findings if type(name) is Name and type(name.claim) is Meaning}
        if spoken_of.mark.colors == context.mark.colors and _defines_another(named, found):
            return None
        if _is_heading(clause, found) and clause is parse[0] and len(parse) > 1:
            heading = found
        else:
            findings += [finding for finding in found if finding not in findings]
        context = spoken_of if spoken_of.mark.noun or found else context
    findings = _without_vaguer(findings)
    if (kept := _with_heading(heading, findings)) is None:
        return None
    is_heading = (bool(parse) and "bare" in parse[-1].said) or not parse
    return Reading(tuple(kept), context._replace(near=is_heading and context.near))


def _without_vaguer(findings: list[Finding]) -> list[Finding]:
    """In "Negative constraint: all Xs are given", the first half says no more than the second."""
    exact = {finding.holds for finding in findings if type(finding) is Exhaustive and finding.sorts}
    return [f for f in findings if not (type(f) is Exhaustive and not f.sorts and f.holds in exact)]


def _is_heading(clause: Clause, found: Sequence[Finding]) -> bool:
    return "bare" in clause.said and clause.heads and not any(type(finding) is Houses for finding in found)


def _with_heading(heading: Sequence[Finding], body: list[Finding]) -> list[Finding] | None:
    """A heading must name what follows it. Else it may be a further rule, or confine the one that follows."""
    if not heading or not _definite(body):
        return [*heading, *body]
    if any(type(finding) is Part for finding in body):
        variants = {finding.variant for finding in body if type(finding) is Part}
        return body if all(getattr(name, "variant", "") in variants for name in heading) else None
    rules = {getattr(finding, "rule", None) for finding in body}
    if any(type(name) is Part for name in heading):
        return None
    if any(type(name) is Name and name.claim.rule not in rules for name in heading):
        return None
    kinds = {finding.selector.kinds[0] for finding in body if isinstance(finding, Meaning | CageFact)}
    marked = [name for name in heading if isinstance(name, Meaning | CageFact)]
    fitting = [
        name for name in marked if name.selector.kinds[0] in kinds or getattr(name, "rule", 0) in rules
    ]
    if marked and not fitting:
        return None
    # The definition says which lines are meant, so the name must take no others.
    return [*(name for name in marked if name.selector.kinds != ("line",)), *body]


def _illustrates(example: Said, rule_symbols: Set[str]) -> bool:
    if not rule_symbols or not ("figure" in example or "in-house" in example):
        return False
    topics = set(example.all("topic"))
    if "in-words" not in example:
        return True
    # A plain statement, such as "For example, r1c1 is even", is a rule of its own unless it is in the rule's words.
    is_instance = bool(topics) or ("outside" in rule_symbols and "in-house" in example)
    implied = {word for symbol in rule_symbols & _IMPLIES.keys() for word in _IMPLIES[symbol].split()}
    return rule_symbols | implied >= topics and ("supposed" in example or is_instance)


def _read_clause(said: Said, context: Context, grid: Grid) -> tuple[Sequence[Finding], Context] | None:
    """What a clause claims, and the marks that it speaks of."""
    form = said.last("form")
    if form == "names":
        named = said.all("named")
        claims = claims_of_names(named, grid)
        subject = phrase_named(named[0]) if len(named) == 1 else MarkPhrase()
        return None if claims is None else (claims, Context(subject, near=True))
    if form == "relation":
        read = read_relation(said, context, grid)
        return read and (read[0], Context(read[1], near=True))
    if form:
        mark = mark_of(said, context) if form not in ("remark", "houses", "decoration") else MarkPhrase()
        findings = None if mark is None else IDIOMS[form](said, mark, grid)
        if findings is None or mark is None:
            return None
        return [*findings, *notes_in(said)], Context(mark, near=True)
    if (statements := statements_of(said, context)) is None:
        return None
    found: list[Finding] = []
    for statement in statements:
        if (findings := _claims_of(statement, grid)) is None:
            return None
        found += findings
    mark = statements[-1].mark
    if statements[0].test == "named":
        names = (name for roles in statements[0].said.all("named") for name in phrase_named(roles).names)
        mark = mark._replace(names=tuple(names))
    found += notes_in(said)
    return found, Context(mark, near=True, over=statements[-1].over)


def _claims_of(statement: Statement, grid: Grid) -> Sequence[Finding] | None:
    if statement.test == "named":
        if statement.alternatives or statement.over != "cells" or not statement.mark.noun:
            return None
        return claims_of_names(statement.said.all("named"), grid, statement.mark)
    findings = built_in(statement, grid)
    if findings is None and "outline" not in statement.said:
        findings = as_formula(statement, grid)
    # "Digits on a renban line total 20" either adds to that rule or gives its name a new sense.
    own_names = (name for roles in statement.said.all("mark") for name in MarkPhrase.of(roles).names)
    return None if findings is None or _defines_another(rules_named(own_names), findings) else findings


def _defines_another(named: Set[type[Rule] | None], findings: Sequence[Finding]) -> bool:
    meanings = (finding for finding in findings if type(finding) is Meaning and not finding.weak)
    defined = {meaning.rule for meaning in meanings if meaning.rule and not meaning.rule.only_bans_repeats}
    return bool(named and defined) and named.isdisjoint(defined)
