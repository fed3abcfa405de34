from playwright.sync_api import expect

import gridglot
from tests.server.page.steps import LINK, PHONE, check, press, show

LAYERS = {
    "grid": {"rows": 3, "cols": 3},
    "layers": {
        "star": {"type": "flag", "look": "star"},
        "fence": {"type": "edges"},
        "trail": {"type": "path"},
    },
    "schema_version": 1,
    "rules": [
        {"kind": "formula", "holds": "count(star(c) for c in grid) == 1 and shaded(R1C1)"},
        {"kind": "formula", "holds": "regions(R1C1, R1C2) and loop(R1C1)"},
        {"kind": "formula", "holds": "fence(R1C1, R1C2) and trail(R3C1, R3C2)"},
    ],
}


def on_screen(page, row, col):
    """Whole numbers are the centres of cells."""
    page.locator("#board").scroll_into_view_if_needed()
    script = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = page.locator("#overlay").evaluate(script, [(col - 0.5) * 64, (row - 0.5) * 64])
    return point["x"], point["y"]


def drag(page, *places):
    page.mouse.move(*on_screen(page, *places[0]))
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*on_screen(page, *place))
    page.mouse.up()


def text_of(page):
    return page.locator("#solution").input_value()


def test_digits_by_touch_and_keyboard(visit):
    page = show(visit(**PHONE), LINK)
    page.touchscreen.tap(*on_screen(page, 2, 3))
    page.get_by_role("button", name="4", exact=True).tap()
    assert text_of(page) == "Digits:\n1 . . .\n. . 4 .\n. . . .\n. . . ."
    page.locator("#solution").fill("1...\n3412\n2143\n4321")
    page.touchscreen.tap(*on_screen(page, 1, 1))
    for key in ("4", "ArrowRight", "2", "ArrowRight", "3", "ArrowRight", "1"):  # a given stays
        page.keyboard.press(key)
    expect(page.locator("#solution")).to_have_value("Digits:\n1 2 3 1\n3 4 1 2\n2 1 4 3\n4 3 2 1")
    page.keyboard.press("ControlOrMeta+z")
    check(page, None, "Incomplete")
    press(page, "4")
    check(page, None, "Valid")


def test_layers_by_dragging(visit):
    page = show(visit(), LAYERS)
    drag(page, (1, 1), (1, 3))
    press(page, "Empty")
    drag(page, (2, 1))
    assert text_of(page) == "Shading:\n# # #\n. ? ?\n? ? ?"
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowRight"):
        page.keyboard.press(key)
    assert text_of(page).endswith(". ? ?\n. . ?")
    for layer, strokes in {
        "Regions": [[(1, 1), (1, 3), (2, 3), (2, 1)], [(3, 1), (3, 3)]],
        "Loop": [[(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]],
        "Star": [[(3, 3)]],
        "Fence": [[(0.5, 1.5), (1.5, 1.5), (1.5, 0.5)], [(3, 3.45)]],
        "Trail": [[(3, 1), (3, 3)], [(3, 3), (3, 2)]],
    }.items():
        page.locator("#layers").get_by_role("button", name=layer).click()
        for stroke in strokes:
            drag(page, *stroke)
    entered = text_of(page)
    press(page, "Undo")
    assert text_of(page) != entered
    press(page, "Redo")
    answer = gridglot.verify(gridglot.Puzzle.model_validate(LAYERS), text_of(page)).solution.model_dump(
        mode="json"
    )
    assert answer["regions"] == [["A"] * 3, ["A"] * 3, ["B"] * 3]
    assert len(answer["loop"]) == 4
    assert answer["layers"]["star"]["rows"] == ["???", "???", "??#"]
    assert answer["layers"]["fence"]["lines"] == [["R1C1", "R1C2"], ["R1C1", "R2C1"], ["R3C3", "R3C4"]]
    assert answer["layers"]["trail"]["lines"] == [["R3C1", "R3C2"]]
    check(page, None, "Incomplete")
    press(page, "Take the undecided as empty, and check")
    expect(page.locator("#report .verdict strong")).to_have_text("Valid.")
