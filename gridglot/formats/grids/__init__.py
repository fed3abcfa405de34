"""Grids of cells in typed text."""
