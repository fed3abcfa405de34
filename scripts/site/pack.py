"""Pack the site's Python as bytecode. This runs in Pyodide, since bytecode suits one version of Python."""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WORK = Path("/work")
PACKAGES, SITE = WORK / "packages", WORK / "site"
STATIC_ROUTES = ("formats", "rulesets", "examples", "rules")
UNUSED_PACKAGES = (
    "gridglot/batch/",
    "gridglot/cli/",
    "gridglot/server/featured/",
    "gridglot/server/page/",
    "pydantic/mypy.py",
    "pydantic/v1/",
)
UNUSED_STDLIB = ("_pyrepl/", "dbm/", "doctest", "multiprocessing/", "pdb", "pydoc", "unittest/", "xml")
UNCHECKED_HEADER = MAGIC_NUMBER + bytes(12)

sys.path.insert(0, str(PACKAGES))
sys.dont_write_bytecode = True


def reply(route: str, **body: object) -> str:
    from gridglot.server.browser import respond

    status, content = respond(route, json.dumps(body))
    if status != 200 and route != "convert":  # not every format can hold every puzzle
        raise RuntimeError(f"{route} does not work in Pyodide: {content}")
    return content


def use_the_page() -> None:
    """This shows which modules are worth compiling, and that they run here."""
    targets = [format["name"] for format in json.loads(reply("formats")) if format["is_written"]]
    answer = (WORK / "tour/right.txt").read_text()
    for name in ("fpuzzles", "sudokupad", "penpa"):
        link = (WORK / f"tour/{name}.txt").read_text()
        for route in ("board", "verify"):
            reply(route, input=link, solution=answer)
    for route in ("inspect", "template"):
        reply(route, input=link)
    for target in targets:
        reply("convert", input=link, to=target)


def pack(target: Path, files: dict[str, bytes], unused: tuple[str, ...], compiled: set[str]) -> None:
    """Bytecode is larger than its source, so the modules that are seldom imported stay as they are."""
    with ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            if name.startswith(unused) or name.endswith(("/", ".pyi", "/RECORD", "/METADATA")):
                continue
            if name.endswith(".py") and name in compiled:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", UNCHECKED_HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def imported_from(root: str) -> set[str]:
    paths = (getattr(module, "__dict__", {}).get("__file__") or "" for module in list(sys.modules.values()))
    return {path.removeprefix(f"{root}/") for path in paths if path.startswith(root)}


(SITE / "v1").mkdir(parents=True)
(SITE / "runtime").mkdir()
for route in STATIC_ROUTES:
    (SITE / "v1" / route).write_text(reply(route))
use_the_page()

stdlib_path = next(path for path in sys.path if path.endswith(".zip"))
with ZipFile(stdlib_path) as stdlib:
    sources = {name: stdlib.read(name) for name in stdlib.namelist()}
pack(SITE / "runtime/python_stdlib.zip", sources, UNUSED_STDLIB, imported_from(stdlib_path))

sources = {
    str(path.relative_to(PACKAGES)): path.read_bytes() for path in PACKAGES.rglob("*") if path.is_file()
}
pack(SITE / "runtime/packages.zip", sources, UNUSED_PACKAGES, imported_from(str(PACKAGES)))
