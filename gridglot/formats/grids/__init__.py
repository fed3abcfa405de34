"""The scanner for grids in text: lines, then runs of cells, then blocks of runs, then tables."""
