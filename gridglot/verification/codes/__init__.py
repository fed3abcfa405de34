"""Solution codes: what a puzzle site asks for as proof of solving."""
