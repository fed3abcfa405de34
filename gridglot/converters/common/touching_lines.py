"""Lines that touch are read as one if their colours are equal, so each gets a shade too near to see."""

from itertools import product
from operator import is_

from gridglot.converters.common.writing import is_ambiguous
from gridglot.schema import Cell, Puzzle, Shape
from gridglot.schema.colors import to_rgba

_MID_CHANNEL = 127
_JOINING = ("line", "circle-line", "diamond-line", "thermometer")
_SHADE_STEPS = sorted(product(range(4), repeat=3), key=sum)


def separated(puzzle: Puzzle) -> Puzzle:
    taken_at: dict[tuple[Cell, str], set[str]] = {}
    shades: dict[object, str] = {}
    rules = list(puzzle.rules)
    for index, rule in enumerate(rules):
        if rule.mark not in _JOINING or is_ambiguous(rule) or (color := rule.shown_color()) is None:
            continue
        cells, thermometer = rule.named_cells(), rule.mark == "thermometer"
        # Thermometers are told apart by their bulbs, so only an end that lies on another's can mislead.
        places = (
            [(cell, color) for cell in cells]
            if not thermometer
            else [(c, f"{color} end") for c in (cells[0], cells[-1])]
        )
        # Rules that share one drawing, and the forks from one bulb, are one line.
        line = (color, cells[0]) if thermometer else rule.shapes[0] if rule.shapes else (color, cells)
        if line not in shades:
            taken = {shade for place in places for shade in taken_at.get(place, ())}
            shades[line] = (
                next((s for steps in _SHADE_STEPS if (s := _shifted(color, steps)) not in taken), color)
                if taken
                else color
            )
        for place in places:
            taken_at.setdefault(place, set()).add(shades[line])
        if shades[line] != color:
            shapes = tuple(_recolored(shape, color, shades[line]) for shape in rule.look(puzzle.grid))
            rules[index] = rule.model_copy(update={"shapes": shapes})
    return puzzle if all(map(is_, rules, puzzle.rules)) else puzzle.model_copy(update={"rules": tuple(rules)})


def _shifted(color: str, steps: tuple[int, ...]) -> str:
    channels = (
        value - step if value > _MID_CHANNEL else value + step
        for value, step in zip(to_rgba(color), steps, strict=False)
    )
    return "#" + bytes(map(int, channels)).hex() + color[7:]


def _recolored(shape: Shape, color: str, shade: str) -> Shape:
    fields = shape.__dict__
    return shape.model_copy(
        update={name: shade for name in ("color", "fill", "stroke") if fields.get(name) == color}
    )
