"""Seeds for fuzzing the reader of Interactive Sudoku Solver: one for each of its small parsers."""

from collections.abc import Iterator

_SEEDS = (
    ".~R1C1_1~R2C2_2_3.Cage~5~R1C2~R1C3.XSum~C1~3~7.LittleKiller~6~R1C2.Quad~R3C3~1~2.StrictKropki",
    ".NoBoxes.Jigsaw~AAABABBBCCCDCDDD.RegionSumLine~R1C1~R1C2~R2C2.SumLine~5~R3C1~R3C2~R4C2~LOOP",
    ".Pair~tWL~_a%20b~R1C1~R2C1~~R1C2~R1C3.PairX~tWL~~R4C1~R4C2~R4C3.Sum~1_=_2_-1~R1C1~R3C3",
    ".NFA~SMk6cBrlvPdCREg~_Mine~R1C1~R1C2~-~R1C3.Regex~KDF8W14yLTNdKXsxLDJ9Lio~R2C1~R2C2~R2C3",
    ".Var~A~~2x2.Or.And.~VA1_1.Arrow~VA2~R1C1~R1C2.End.Thermo~R1C1~R2C1.End.Replicate~F.V~R1C1~R1C2.End",
    ".NoBoxes.ChaosConstruction.ChaosArrow~R1C1~1~CC1~CC2~-~CC1~CC5.ChaosCount~R2C2.AllDifferent~CC1~CC9",
    "\n\n# A comment\n1...\n..2.\n....\n...4",
)


def iss_seeds(real: list[str]) -> Iterator[str]:
    for seed in _SEEDS:
        yield f".Shape~4x4{seed}"
    yield "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4~0-4.Doppelganger.~DGR1_2"
