"""A Puzzle to a Sudoku Maker document."""
