"""One function for each command. Its docstring is its help, and what it returns is its exit code."""
