"""Clauses that mean something only beside another clause, which may stand anywhere in the text."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace

from gridglot.recognition import adapters
from gridglot.recognition.claims import Continuation, Meaning
from gridglot.recognition.prose.formulas.claims import names_in
from gridglot.recognition.prose.notes import AllMarked, Finding, Needs, Supplies
from gridglot.rules.formula import FormulaRule
from gridglot.rules.outside import Skyscraper
from gridglot.rules.sets import ContainsAtLeast, Quadruple
from gridglot.rules.tipped_lines import SlowThermo, Thermo

_ON_SKYSCRAPERS = Continuation(Skyscraper)
_OF_THE_MARK = frozenset(("cells", "marks", "clue", "direction"))
_CELL = re.compile(r"\bcell\b")


class Dependencies:
    def __init__(self, findings: Sequence[Finding], variants: Set[str]) -> None:
        """`variants` are those that the text defines in full."""
        self._formulas = [f for f in findings if type(f) is Meaning and f.formula]
        self._needed = {finding.topic for finding in findings if type(finding) is Needs}
        self._supplied = {finding.topic for finding in findings if type(finding) is Supplies} | variants
        if _ON_SKYSCRAPERS in findings:
            self._supplied.add("skyscrapers")
        if any(meaning.adapter is adapters.lone_arrows for meaning in self._formulas):
            self._needed.add("arrows-apart")
        if any(type(f) is Meaning and f.rule in (Quadruple, ContainsAtLeast) for f in findings):
            self._needed.add("listed-again")

    def settled(self, findings: Sequence[Finding]) -> list[Finding] | None:
        """The findings of one sentence, without these notes; None if one of them is not met."""
        kept: list[Finding] = []
        for finding in findings:
            if type(finding) is Needs:
                if finding.topic not in self._supplied:
                    return None
            elif type(finding) is Supplies:
                if finding.topic not in self._needed:
                    return None
            elif type(finding) is AllMarked:
                if (converse := self._converse(finding)) is None:
                    return None
                kept.append(converse)
            elif finding != _ON_SKYSCRAPERS or "skyscrapers" not in self._needed:
                kept.append(self._amended(finding) if type(finding) is Meaning else finding)
        return kept

    def _amended(self, meaning: Meaning) -> Meaning:
        if meaning.adapter is adapters.lone_arrows and "arrows-apart" in self._supplied:
            return replace(meaning, adapter=adapters.all_marks)
        if meaning.rule in (Thermo, SlowThermo) and "bulb-at-an-end" in self._needed:
            return replace(meaning, optional=True)  # it explains the lines that have no bulb
        return meaning

    def _converse(self, note: AllMarked) -> Meaning | None:
        """Where a mark has one formula, on its own cell, no other cell may satisfy it."""
        selector = note.mark.selector()
        found = [
            meaning
            for meaning in self._formulas
            if meaning.selector.kinds == selector.kinds and selector.colors in ((), meaning.selector.colors)
        ]
        if len(found) != 1 or not _OF_THE_MARK.isdisjoint(names_in(found[0].formula)):
            return None
        holds = f"not any({_CELL.sub('own', found[0].formula)} for own in grid - union(marks))"
        fields = {"holds": holds, "says": note.sentence}
        return Meaning(FormulaRule, found[0].selector, fields, adapters.all_marks, everywhere=True)
