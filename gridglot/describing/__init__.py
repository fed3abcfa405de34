"""A puzzle in words: for a solver who cannot see it, and for somebody who is to write its rule set."""
