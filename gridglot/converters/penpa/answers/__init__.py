"""A Solution to and from the marks that a solver makes in Penpa+."""
