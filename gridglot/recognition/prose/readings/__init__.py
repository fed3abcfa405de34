"""The vocabularies of the well-known rules, a module for each kind of mark. The first that fits a clause wins."""

from gridglot.recognition.prose.clauses import ClausePattern
from gridglot.recognition.prose.readings import cages, cells, edges, grid, lines, outside

READINGS: tuple[ClausePattern, ...] = tuple(
    reading for family in (grid, lines, cages, edges, cells, outside) for reading in family.READINGS
)
