"""The statements that are built-in rules, and so convert to a format's own constraints."""
