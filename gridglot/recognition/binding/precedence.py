"""Which of several meanings of one mark hold."""

from gridglot.recognition.binding.bound import Binding
from gridglot.recognition.claims import Meaning, kind_of


def without_overridden(bindings: list[Binding]) -> list[Binding]:
    """A definition overrides a name, and a mark gets each rule once."""
    ids = [mark.id for binding in bindings for mark in binding.marks]
    if len(set(ids)) == len(ids):
        return bindings
    holding: dict[int, list[Meaning]] = {}
    result = list(bindings)
    for index, binding in sorted(enumerate(bindings), key=lambda item: _strongest_first(item[1].meaning)):
        kept = []
        for mark in binding.marks:
            others = holding.setdefault(mark.id, [])
            if not any(_overrides(other, binding.meaning) for other in others):
                others.append(binding.meaning)
                kept.append(mark)
        if len(kept) < len(binding.marks):
            result[index] = Binding(binding.meaning, tuple(kept), overridden=True)
    return result


def _strongest_first(meaning: Meaning) -> tuple[bool, bool, bool]:
    return bool(meaning.rule and meaning.rule.only_bans_repeats), meaning.weak, not meaning.fields


def _overrides(other: Meaning, meaning: Meaning) -> bool:
    if other.same_rule_as(meaning) and (other.fields == meaning.fields or not meaning.fields):
        return True
    if other.rule and meaning.rule and kind_of(meaning.rule) in other.rule.refines_kinds:
        return True
    if meaning.rule and meaning.rule.only_bans_repeats:
        return bool(other.rule and other.rule.bans_repeats)
    return meaning.weak and not other.weak and not other.everywhere
