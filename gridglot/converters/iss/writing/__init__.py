"""Rules to Interactive Sudoku Solver's constraints."""
