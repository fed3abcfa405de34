"""One job over the rows of a file."""
