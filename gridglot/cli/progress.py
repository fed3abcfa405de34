"""A line of progress on standard error, shown only in a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

# It takes the current activity, and the fraction that is done if that is known.
Update = Callable[[object, float | None], None]

_SECONDS_A_FRAME = 0.1


@contextmanager
def progress(wanted: bool = True) -> Iterator[Update]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda activity, fraction: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    # No thread refreshes it, since a batch may fork its workers while it shows.
    with Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True, highlight=False, markup=False, soft_wrap=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as display:
        task = display.add_task("Starting", total=None)
        shown = 0.0

        def update(activity: object, fraction: float | None) -> None:
            nonlocal shown
            if monotonic() - shown >= _SECONDS_A_FRAME:
                shown = monotonic()
                total = None if fraction is None else 1
                display.update(task, description=str(activity), total=total, completed=fraction, refresh=True)

        yield update
