"""Text to and from each tool's own document. Nothing here knows of Puzzle."""
