"""An f-puzzles document to a Puzzle."""
