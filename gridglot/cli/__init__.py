"""The `gridglot` command, a thin shell over the API."""

from gridglot.cli.app import main

__all__ = ["main"]
