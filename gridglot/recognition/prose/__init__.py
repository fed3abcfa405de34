"""A rules text to claims. The grammar is in `english/`, and `reader` runs it."""
