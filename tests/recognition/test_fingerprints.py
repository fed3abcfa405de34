"""Users store fingerprints in their rule sets. If a sentence is cut or hashed otherwise, those stop applying."""

from gridglot.recognition.prose.sentences import split_sentences
from gridglot.recognition.rulesets.pointing import fingerprint

TEXT = r"""<b>Rules</b><br>1. Vines bear *odd* fruit (e.g. 3. Or 5). Don’t pick one!Really.
- **Moss:** it grows 2.5 cells,
and no more, i.e. slowly... Mr. Toad says “hop.” Is a<b and b>c?\n• R1C1 – R1C2 = 2 * 3"""
STORED = [
    ("Rules", "6c621d1a0513"),
    ("Vines bear *odd* fruit (e.g. 3. Or 5).", "c88fec0114b1"),
    ("Don’t pick one!Really.", "094bb75b0046"),
    ("Moss: it grows 2.5 cells, and no more, i.e. slowly... Mr. Toad says “hop.”", "308b245d86ed"),
    ("Is a<b and b>c?", "db0489a9bdb2"),
    ("R1C1 – R1C2 = 2 * 3", "815785644b4b"),
]


def test_stored_fingerprints_keep_matching():
    assert [(sentence, fingerprint(sentence)) for sentence in split_sentences(TEXT)] == STORED
