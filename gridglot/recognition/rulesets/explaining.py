"""What each entry of a rule set explains: sentences of the text, and data or traces that are no marks."""

from collections.abc import Sequence

from gridglot.recognition.prose.sentences import split_sentences
from gridglot.recognition.rulesets.combining import WHOLE, Combined, Entry
from gridglot.recognition.rulesets.genres import is_said_to_hold
from gridglot.recognition.rulesets.pointing import Sentences, fingerprint, plain


def explained_by(
    combined: Combined, sentences: Sequence[str], extras: Sequence[str], *, strict: bool = True
) -> dict[Entry, tuple[str, ...]]:
    """The whole texts that each entry points at. Words are looked for in `extras` only if no sentence has them.

    A rule set that others extend serves many puzzles, so its words need not be in this one's text.
    """
    if not combined.keeps_text:
        return {}
    everything, others = Sentences(sentences), Sentences(extras)
    explained = {}
    for entry in combined.entries:
        known = everything
        if entry.inherited and (prints := entry.ruleset.fingerprints):
            known = Sentences(text for text in sentences if fingerprint(text) in prints)
        # A link that we wrote has the entry's own words in its text.
        found = [text for said in split_sentences(entry.statement.says) if (text := everything.same_as(said))]
        if entry.place == WHOLE:
            found += [text for text in sentences if is_said_to_hold(entry.ruleset.called, text)]
        for words in filter(plain, entry.statement.explains):
            matches = known.matching(words) or others.matching(words)
            if len(matches) == 1:
                found += matches
            elif strict and not entry.inherited:
                searched = others if matches and not known.matching(words) else known
                with entry.blamed():
                    raise ValueError(searched.mismatch(words))
        explained[entry] = tuple(dict.fromkeys(found))
    return explained
