"""A rules text to sentences, each with its claims or else left unexplained."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gridglot.recognition.claims import Houses, Meaning, Sentence
from gridglot.recognition.prose.examples import contradicts
from gridglot.recognition.prose.formulas.claims import quoting
from gridglot.recognition.prose.meanings import Reading, Setting, read_sentence
from gridglot.recognition.prose.notes import Finding, Name
from gridglot.recognition.prose.own_words import OwnWords
from gridglot.recognition.prose.parses import ParsedSentence, parse_sentence
from gridglot.recognition.prose.scope import scope_of
from gridglot.recognition.prose.sentences import split_sentences
from gridglot.recognition.prose.statements import Context
from gridglot.recognition.prose.whole_text import settled
from gridglot.schema import Grid
from gridglot.schema.limits import MAX_SHAPES, over_limit


def read_prose(text: str, grid: Grid) -> list[Sentence]:
    lines = list(split_sentences(text))
    parsed = [parse_sentence(line) for line in lines]
    sentences = []
    for index, claims in enumerate(settled(_findings(lines, parsed, grid), parsed)):
        line, tokens = lines[index], parsed[index].tokens
        heading = "colon" in tokens.symbols or not line.endswith(".")
        sentences.append(
            Sentence(index, line, tuple(tokens.words), claims, partial(scope_of, tokens, grid), heading)
        )
    return sentences


def _findings(lines: list[str], parsed: list[ParsedSentence], grid: Grid) -> list[Sequence[Finding] | None]:
    own = OwnWords()
    found: list[Sequence[Finding] | None] = []
    setting = Setting(grid, Context(), frozenset())
    earlier: Sequence[Finding] = ()
    claimed = 0
    for line, sentence in zip(lines, parsed, strict=True):
        reading = read_sentence(sentence, setting)
        if claim := own.claim(line):
            reading = Reading((claim,), reading.context if reading else Context())
        if reading and "eg" in sentence.tokens.symbols:
            reading = None if contradicts(sentence.tokens, reading.findings or earlier, grid) else reading
        if reading is None:
            found.append(None)
            setting, earlier = Setting(grid, Context(), setting.illustrated), ()
            continue
        findings = [quoting(finding, line) for finding in _continued(earlier, reading.findings)]
        found.append(findings)
        if (claimed := claimed + len(findings)) > MAX_SHAPES:
            raise over_limit("the rules text", MAX_SHAPES, "rules")
        illustrated = setting.illustrated
        if reading.context.mark.noun or any(type(finding) is not Houses for finding in findings):
            illustrated = illustrated | set(sentence.tokens.symbols)
        setting, earlier = Setting(grid, reading.context, illustrated), findings
    return found


def _continued(earlier: Sequence[Finding], findings: Sequence[Finding]) -> list[Finding]:
    """After "Green lines are whispers", a whisper on "the line" is on the green ones."""

    def with_color(finding: Finding) -> Finding:
        if type(finding) is Meaning and not finding.selector.colors and not finding.selector.cells:
            for before in (f.claim if type(f) is Name else f for f in reversed(earlier)):
                if (
                    type(before) is Meaning
                    and before.same_rule_as(finding)
                    and before.selector.label == finding.selector.label
                ):
                    return replace(finding, selector=replace(finding.selector, colors=before.selector.colors))
        return finding

    return [with_color(finding) for finding in findings]
