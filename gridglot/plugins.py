"""Setters' own rules. Only a caller who names a file, or an installed package, makes their code run."""

import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from gridglot.formats.text_files import file_name, read_text
from gridglot.schema import REGISTRY, GridglotError
from gridglot.schema.errors import excerpt

ENTRY_POINT_GROUP = "gridglot.rules"

_modules: dict[Path, str] = {}


def load_plugin(path: str | Path) -> tuple[str, ...]:
    """Run a Python file that defines rules, and give their kinds. Loading it again renews them."""
    file = Path(path)
    code = read_text(file)
    known = set(REGISTRY)
    module = ModuleType(_modules.setdefault(file.resolve(), f"gridglot_plugin_{len(_modules)}"))
    module.__file__ = str(file.resolve())
    sys.modules[module.__name__] = module  # pydantic and pickle look classes up there
    try:
        exec(compile(code, module.__file__, "exec", dont_inherit=True), module.__dict__)
    except Exception as error:
        raise GridglotError(
            f"the plugin in {file_name(file)} failed{_fault(error, module.__file__)}"
        ) from error
    kinds = tuple(k for k, rule in REGISTRY.items() if k not in known or rule.__module__ == module.__name__)
    if not kinds:
        raise GridglotError(
            f"{file_name(file)} defines no rule; give it a subclass of gridglot.Rule with a default `kind`"
        )
    return kinds


def loaded_plugins() -> tuple[Path, ...]:
    """The files that were loaded, in order, so that another process can load them too."""
    defining = {rule.__module__ for rule in REGISTRY.values()}
    return tuple(path for path, module in _modules.items() if module in defining)


@cache
def load_installed_plugins() -> None:
    """Import, once, the modules that installed packages list under the entry point group."""
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except Exception as error:
            raise GridglotError(
                f"the installed plugin {entry.name!r} failed{_fault(error, '')}; fix or uninstall it"
            ) from error


def _fault(error: Exception, file: str) -> str:
    from traceback import extract_tb

    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    place = f" at line {lines[-1]}" if lines else ""
    return f"{place}: {type(error).__name__}: {excerpt(str(error), 200)}"
