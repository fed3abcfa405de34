"""Constraints on cells that are joined into areas and lines."""
