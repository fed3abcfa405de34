"""Small Penpa+ links, built from the format's own numbers and not by our writer."""

import base64
import json
import zlib

HOME = "https://swaroopg92.github.io/penpa-edit/"


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def unpacked(link, name="p"):
    data = dict(part.split("=", 1) for part in link.split("#")[1].split("&"))[name]
    return zlib.decompress(base64.b64decode(data), -15).decode()


class Board:
    """Rows and columns count from 1 and include the margins."""

    def __init__(self, cols=4, rows=4):
        self.cols, self.rows = cols, rows
        self.width = cols + 4
        self.block = self.width * (rows + 4)

    def cell(self, row, col):
        return (row + 1) * self.width + col + 1

    def vertex(self, row, col):
        """At the cell's bottom right."""
        return self.block + self.cell(row, col)

    def below(self, row, col):
        return 2 * self.block + self.cell(row, col)

    def right_of(self, row, col):
        return 3 * self.block + self.cell(row, col)

    def corner(self, row, col, which):
        """0 is top left, 1 top right, 2 bottom left and 3 bottom right."""
        return 4 * self.block + 4 * self.cell(row, col) + which

    def payload(self, question=None, *, marks=None, cells=None, header=None, lines=None):
        """An edit link's if it has `marks`. `header` and `lines` replace fields and lines by number."""
        every = [(r, c) for r in range(1, self.rows + 1) for c in range(1, self.cols + 1)]
        numbers = [self.cell(*cell) for cell in (every if cells is None else cells)]
        fields = ["square", self.cols, self.rows, 38, 0, 1, 1, 190, 190, 0, 0, 0, 0, 0, 0, *[""] * 6]
        text = [""] * 19
        text[1:6] = [
            "[0,0,0,0]",
            '["1","2","1"]' if marks is None else '{"grid":["1","2","1"]}',
            json.dumps(question or {}),
            "" if marks is None else json.dumps(marks),
            json.dumps([b - a for a, b in zip([0, *numbers], numbers, strict=False)]),
        ]
        for index, value in (header or {}).items():
            fields[index : index + 1] = [value]
        text[0] = ",".join(map(str, fields))
        for index, value in (lines or {}).items():
            text[index] = value if isinstance(value, str) else json.dumps(value)
        return "\n".join(text)

    def link(self, question=None, *, answer=None, more="", **parts):
        mode = "solve" if parts.get("marks") is None else "edit"
        tail = "" if answer is None else f"&a={packed(json.dumps(answer))}"
        return f"{HOME}#m={mode}&p={packed(self.payload(question, **parts))}{tail}{more}"


def key(*points):
    return ",".join(map(str, points))
