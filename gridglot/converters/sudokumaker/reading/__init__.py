"""A Sudoku Maker document to a Puzzle."""
