"""A SudokuPad document to a Puzzle."""
