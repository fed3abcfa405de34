"""The statements that are no built-in rule, as formulas. A statement that could mean two gets none."""
