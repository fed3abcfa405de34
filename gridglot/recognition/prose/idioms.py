"""Runs of concepts that make one concept, so that a negation or a bound stays with what it governs."""

import re
from functools import cache

_IN_PAIRS = "digit|cell|consecutive|adjacent|successive|joined|orthogonal|same|box|circle|diamond|end"
# A trigger, a pattern over concepts (each followed by a space) and what it becomes. Applied in order.
_IDIOMS = (
    ("one", r"(?<=odd )one |(?<=even )one ", ""),
    ("if", r"if (?:one|any) (?=given |\) |$)", "if"),
    ("arrow", r"(?:not|\( not) (?:arrow|bulb) (?:\) )?(?=.*(?:outside|line|circle|sandwich) )", ""),
    ("arrow", r"(?<=grid )not arrow |(?<=circle )\( not arrow \) ", ""),
    ("bulb", r"(?<=line )not bulb ", ""),
    ("not", r"not (?:1 and 9|1 or 9) $", ""),
    ("overlap", r"not overlap(?: other)? ", "nooverlap"),
    ("consecutive", r"(?<=consecutive )\( (?:ie )?differ (?:1|one) \) ", ""),
    ("consecutive", r"(?:but )?not necessarily consecutive ", ""),
    ("percent", r"\( percent \) ", ""),
    ("cage", r"(?<=cage )\( (?:given )?(?:dashed |bold )+(?:line |border |box )?\) ", ""),
    ("sign", r"(?<=sign )\( (?:sign |or |, |v |and )*\) ", ""),
    ("allowed", r"not allowed ", "not"),
    ("?inclusive", r"not \?inclusive ", ""),
    ("not", r"(?<=adjacent )not (?:fortress|colored|grey) |not (?:fortress|colored|grey) (?=adjacent |cell )", ""),
    ("not", r"(?<=\w )not (?:joined |given )?(?:any )?(?:dot|clue|letter|x or v)(?: between)? ", "unmarked"),
    ("different", r"different set ", "differentset"),
    ("tone", r"tone ", ""),
    ("necessarily", r"(?:not necessarily|necessarily not) ", "maynot"),
    ("may", r"may or may not ", "maynot"),
    ("may", r"may not ", "not"),
    ("other", r"(?<=if )not (?:pass|divide|\?violat\w+|\?prohibited|\?forbidden|\?prevented) ", "allowed"),
    ("other", r"(?:if|\?subject) (?:allowed )?(?:any |all )?other (?:sudoku )?(?:allowed )?", "allowed"),
    ("allowed", r"(?:if )?allowed (?:sudoku )?", "allowed"),
    ("sudoku", r"(?:if )?sudoku allowed |if (?:not divide )?sudoku ", "allowed"),
    ("least", r"least (?:once|one times) ", "once"),
    ("least", r"least ", "atleast"),
    ("top", r"left (?:most )?cell top row ", "corner"),
    ("minimum", r"minimum (?=differ |\d)", "atleast"),
    ("more", r"(?:more or equal|equal or more than|more than or equal|not less than) ", "atleast"),
    ("less", r"not less than ", "atleast"),
    ("more", r"(\d+) or more ", r"atleast \1"),
    ("more", r"more than (?:once|one times) ", "repeat"),
    ("most", r"most once ", "norepeat"),
    ("once", r"(?:only once|once (?:and )?only(?: once)?) ", "once"),
    ("repeat", r"not (?:any |digit |cell |same |may |allowed |2 )*repeat ", "norepeat"),
    ("repeat", r"repeat (?:digit )?not (?:allowed )?", "norepeat"),
    ("repeat", r"(?:may (?:digit )?repeat|repeat (?:digit )?(?:may|allowed)|allowed repeat) ", "mayrepeat"),
    ("consecutive", r"not (?:digit |cell |may )*consecutive ", "nonconsecutive"),
    ("same", r"not (?:may |allowed |2 |digit |cell )*same (?:digit )?", "notsame"),
    ("equal", r"not equal (?:digit )?", "notsame"),
    ("2", f"(?:any )?2 (?=(?:{_IN_PAIRS}) )", "pair"),
    ("differ", r"differ (?:digit |between digit )?(?:one|1) ", "consecutive"),
    ("apart", r"(?:one|1) apart ", "consecutive"),
    ("∶", r"(?:1 ∶ 2|2 ∶ 1) ", "double"),
    ("ratio", r"(?:ratio (?:1 2|2 1|2)|(?:1 2|2 1|one 2|2 one) ratio) (?!\d)", "double"),
    ("other", r"(?:repeat|double|half|2 times) (?:or half )?(?:digit |large |\?size )*(?:than )?other ", "double"),
    ("one", r"one (?:digit |cell |pair )*(?:equal )?double ", "double"),
    ("one", r"one (?:digit )?(?:one|1) (?:more|less)(?: or (?:more|less))? than other ", "consecutive"),
    ("one", r"one other ", "other"),
    ("order", r"(?:may )?(?:order )?(?:any|some|\?arbitrary|\?random) order ", "anyorder"),
    ("order", r"(?:maynot (?:\w+ )?|not any |not \?specific )order ", "anyorder"),
    ("stay", r"(?:or )?stay (?:same|equal) (?:or )?", "orsame"),
    ("increase", r"increase or (?:same|equal|repeat) ", "increase orsame"),
    ("decrease", r"not decrease ", "increase orsame"),
    ("killer", r"small killer ", "littlekiller"),
    ("top", r"(?:top left|left top)(?: most)? ", "corner"),
    ("x", r"x sum (?!10 |\d)(?=clue |sudoku |: |- |, |\) |$)", "xsum"),
    ("sum", r"box sum (?=line |: |- |\) |$)", "regionsum"),
    ("sum", r"equal sum (?=line )", "regionsum"),
    ("arrow", r"double arrow ", "doublearrow"),
    ("room", r"digit room ", "room"),
    ("all", r"not all ", "notall"),
    ("all", r"all ((?:\w+ ){0,8})(?<!sum )(?<!clue )(?<!if )given (?=$|[,;:()-] |and |but )", r"\1allgiven"),
    ("any", r"(?<=line )any color ", "everyone"),
    ("all", r"all (?=line )", "everyone"),
    ("around", r"(?:4 (?:cell )?around|around (?:4|2x2)|around cell) ", "around"),
    ("4", r"4 (?=cell |adjacent |digit )(?=.*(?:circle|corner|quadruple) )|(?<=adjacent )4 (?=cell )", "around"),
    ("4", r"(?<=circle )(.*)4 (?=cell |adjacent |digit )", r"\1around"),
    ("negative", r"not negative ", "nonegative"),
    ("diagonal", r"diagonal (?=adjacent )", "diagonally"),
    ("dashed", r"dashed (?:bold |line |border )?(?:box|area|bold|cage) ", "cage"),
    ("square", r"(?<=magic )square ", ""),
    ("latin", r"latin square ", "latin"),
    ("than", r"(?:more than|less than)(?: or less than)? (?=sign )", "inequality"),
)  # fmt: skip
_TRIGGERS = frozenset(trigger for trigger, _, _ in _IDIOMS)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?<= )(?:{pattern})")


def with_idioms(concepts: list[str]) -> list[str]:
    present = _TRIGGERS.intersection(concepts)
    if not present:
        return concepts
    text = f" {' '.join(concepts)} "
    for trigger, pattern, result in _IDIOMS:
        if trigger in present:
            text = _compiled(pattern).sub(result + " ", text).replace("  ", " ")
    return text.split()
