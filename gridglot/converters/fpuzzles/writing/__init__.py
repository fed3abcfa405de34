"""A Puzzle to an f-puzzles document."""
