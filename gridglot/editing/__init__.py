"""Changing a puzzle as a setter would: its texts, givens and clues."""
