"""Whatever a user gives, as a Puzzle or a Solution."""
