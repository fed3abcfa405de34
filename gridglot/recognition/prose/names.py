"""What the name of a rule claims. A name is weak: a definition of the same marks overrides it."""

from collections.abc import Iterable, Sequence
from typing import Any

from gridglot.parsing import Roles
from gridglot.recognition.claims import HOUSES, CageFact, Houses, Meaning, Unmarked
from gridglot.recognition.prose.grammar import Said
from gridglot.recognition.prose.houses import digits_named, sizes_fit
from gridglot.recognition.prose.mark_phrases import MarkPhrase
from gridglot.recognition.prose.notes import VARIANTS, Finding, Name, Part
from gridglot.recognition.selectors import Selector
from gridglot.rules.cells import ColumnIndexer
from gridglot.rules.lines import entropic_groups, german_gap
from gridglot.rules.pairs import XV, Difference, Ratio
from gridglot.schema import REGISTRY, Grid, Rule
from gridglot.schema.marks import MarkKind

# The nouns that are also names.
_OWN_NAMES = {"thermo": "thermo", "arrow": "arrow", "diagonal": "diagonal"}
_KINDS = {"dutch-whisper": "whisper", "ten-line": "sum-line"}
_KROPKI = {"white": Difference, "black": Ratio}
_INDEXED = (1, 5, 9)
# A noun that a name may come with, beside that of its rule's usual mark.
_OTHER_NOUNS: dict[str, tuple[str, ...]] = {
    "line": ("line", "thermo", "arrow"),
    "thermometer": ("thermo", "line"),
    "circle-line": ("line",),
    "diamond-line": ("line",),
    "quadruple": ("circle",),
    "maximum": ("cell",),
    "shaded": ("cell", "area"),
    "outside-arrow": ("outside",),
}


def phrase_named(roles: Roles) -> MarkPhrase:
    """The marks and rules that one item of a list of names speaks of."""
    said = Said(roles)
    phrase = MarkPhrase.of(said.last("mark") if "mark" in said else roles)
    if phrase.names:
        return phrase._replace(noun=phrase.noun or _noun_of(phrase.names[0]))
    return phrase._replace(names=(_OWN_NAMES[phrase.noun],)) if phrase.noun in _OWN_NAMES else phrase


def _noun_of(name: str) -> str:
    if name in ("killer", "kropki"):
        return "cage" if name == "killer" else "dot"
    mark = REGISTRY[name].mark if name in REGISTRY else None
    return {"circle-line": "line", "outside": "outside", "outside-arrow": "outside"}.get(mark or "", "")


def rules_named(names: Iterable[str]) -> set[type[Rule] | None]:
    """Those of them that are rules on lines."""
    rules = (REGISTRY.get(_KINDS.get(name, name)) for name in names)
    return {rule for rule in rules if rule and rule.mark in ("line", "circle-line", "diamond-line")}


def claims_of_names(
    items: Sequence[Roles], grid: Grid, mark: MarkPhrase | None = None
) -> list[Finding] | None:
    """With `mark`, the names are said of those marks, as in "Red lines are renbans"."""
    claims: list[Finding] = []
    for roles in items:
        phrase = phrase_named(roles)
        if mark is not None:
            if not phrase.names or (phrase.colors and phrase.colors != mark.colors):
                return None
            phrase = mark._replace(names=phrase.names)
        for name in phrase.names:
            if (named := _claims_of(name, phrase, Said(roles), grid, said_of=mark is not None)) is None:
                return None
            # "Red lines are renbans" holds whatever else is said of red lines.
            claims += [Name(claim) if mark and type(claim) is Meaning else claim for claim in named]
    return claims


def _claims_of(
    name: str, phrase: MarkPhrase, said: Said, grid: Grid, *, said_of: bool
) -> list[Finding] | None:
    if name == "killer":
        return [CageFact("killer", phrase.selector())] if phrase.noun == "cage" else None
    if name == "kropki":
        colors = phrase.colors or tuple(_KROPKI)
        if phrase.noun != "dot" or not _KROPKI.keys() >= set(colors):
            return None
        return [Meaning(_KROPKI[color], Selector(("dot",), (color,)), weak=True) for color in colors]
    if name in VARIANTS:
        return None if said_of else [Part(name, "name")]
    if said_of and name in ("odd", "even"):
        return None  # a property there, and no name
    rule = REGISTRY.get(_KINDS.get(name, name))
    if rule is not None and rule.mark is not None and name != "xv":
        return _marked(name, phrase, grid)
    if said_of:
        return None
    if name == "xv":
        return [Meaning(XV, Selector(("letter",), label=letter), weak=True) for letter in "XV"]
    if name in ("sudoku", "latin"):
        digits = digits_named(said, grid)
        if digits is None or not sizes_fit(said, grid):
            return None
        return [Houses(tuple(sorted(HOUSES if name == "sudoku" else HOUSES[:2])), digits)]
    if name == "indexing":
        return indexers(_INDEXED, grid) if said.last("code", 159) == 159 else None
    return [Name(Unmarked(REGISTRY[name], {"lifted_by": ()} if name == "nonconsecutive" else {}))]


def _marked(name: str, phrase: MarkPhrase, grid: Grid) -> list[Finding] | None:
    rule = REGISTRY[_KINDS.get(name, name)]
    usual: MarkKind = rule.mark or "line"
    if phrase.noun and phrase.noun not in _OTHER_NOUNS.get(usual, (usual,)):
        return None
    kinds: tuple[MarkKind, ...] = (usual, "shaded") if name == "maximum" else (usual,)
    # "Thermos are also renbans" adds a rule to marks that have their own.
    added = usual == "line" and phrase.noun in _OWN_NAMES
    selector = phrase.selector() if added else phrase.selector(*kinds)
    fields = _usual_fields(name, grid)
    return [Meaning(rule, selector, fields, weak=True, everywhere=added or phrase.everywhere)]


def _usual_fields(name: str, grid: Grid) -> dict[str, Any]:
    if name in ("whisper", "dutch-whisper"):
        return {"gap": german_gap(grid) - (name == "dutch-whisper")}
    if name == "lockout":
        return {"gap": len(grid.digits) // 2}
    if name == "entropic":
        return {"groups": entropic_groups(grid)}
    if name == "sandwich":
        return {"crusts": (grid.digits[0], grid.digits[-1])}
    return {"total": 10} if name == "ten-line" else {}


def indexers(columns: Sequence[int], grid: Grid) -> list[Finding] | None:
    if not 0 < min(columns) <= max(columns) <= grid.cols:
        return None
    cells = (cell for column in columns for cell in grid.column(column))
    return [Unmarked(ColumnIndexer, {"cell": cell}, loose=False) for cell in cells]
