"""Finds solutions with OR-Tools CP-SAT. Only `results` and `checkup` import without the `[solve]` extra."""
