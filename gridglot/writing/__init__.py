"""A Puzzle to a format, with a list of what the format could not hold."""
