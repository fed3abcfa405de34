"""A Puzzle to a SudokuPad document."""
