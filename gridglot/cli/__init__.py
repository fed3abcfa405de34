"""The `gridglot` command, a thin shell over the API."""

import atexit
import gc
import sys
from collections.abc import Sequence

__all__ = ["main"]

_OBJECTS_A_COLLECTION = 250_000  # more than one conversion makes, with its imports


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        arguments = sys.argv[1:]
        _reduce_garbage_collection()
    from gridglot.cli.app import run  # only now, so that the imports gain from it

    run(arguments)


def _reduce_garbage_collection() -> None:
    """Modules and models are never garbage, and scanning them costs a fifth of a short run."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)
