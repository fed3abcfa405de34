"""How two puzzles differ."""
