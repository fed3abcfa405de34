"""Each tool's document to and from Puzzle.

A tool's package has `read(content) -> Puzzle`, which gives declared rules and a drawing and recognises
nothing, and, if the tool can be written, `write(puzzle, options) -> Written`.
"""
