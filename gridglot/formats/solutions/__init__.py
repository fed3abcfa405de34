"""Solution files, in JSON or as people type them."""
