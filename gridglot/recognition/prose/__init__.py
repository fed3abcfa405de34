"""English rules text to claims about the puzzle, by closed vocabularies."""
