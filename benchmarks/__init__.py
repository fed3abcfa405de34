"""Measurements of speed and memory, and the fuzzer. None of it is part of the package."""
