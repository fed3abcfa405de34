"""Interactive Sudoku Solver's text and links, and the tables and state machines packed in them."""
