"""Interactive Sudoku Solver's constraints to rules."""
