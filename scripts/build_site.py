"""Build the web page as a folder that any static host serves: python scripts/build_site.py DIR

It needs pip, npm and Node.js. Pyodide comes from npm, and gridglot's dependencies from pip.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

PYODIDE = "pyodide@314.0.8"
# These two go with that release.
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"

PROJECT = Path(__file__).resolve().parent.parent
PAGE = PROJECT / "gridglot/server/page"
PARTS = PROJECT / "scripts/site"
# The page has no terminal, writes no files and fetches no short links.
UNUSED_DEPENDENCIES = {"boltons", "httpx", "rich", "typer"}
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
DOWNLOADS = ("pyodide.asm.wasm", "python_stdlib.zip", "packages.zip")
SERVER_TAG = '<meta name="gridglot-worker" content="">'
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
    " base-uri 'none'; form-action 'none'"
)


def run(*command: str | Path, cwd: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"{command[0]} is not installed; the site's build needs Node.js and npm")
    done = subprocess.run([program, *command[1:]], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-3000:]}")


def fetch_pyodide(work: Path) -> Path:
    run("npm", "pack", PYODIDE, cwd=work)
    with tarfile.open(next(work.glob("pyodide-*.tgz"))) as archive:
        archive.extractall(work, filter="data")
    return work / "package"


def gather_packages(work: Path) -> None:
    """gridglot and its dependencies, unpacked under packages/."""
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    needed = [each for each in declared if re.split(r"[^\w.-]", each)[0] not in UNUSED_DEPENDENCIES]
    target = ("--only-binary=:all:", "--python-version", PYTHON, "--platform", PLATFORM)
    run(sys.executable, "-m", "pip", "download", *target, "--dest", "wheels", *needed, cwd=work)
    packages = work / "packages"
    for wheel in (work / "wheels").glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(packages)
    shutil.copytree(PROJECT / "gridglot", packages / "gridglot", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(PROJECT / "fixtures/featured", packages / "gridglot/server/featured")
    shutil.copytree(PROJECT / "fixtures/tour", work / "tour")


def add_runtime(site: Path, pyodide: Path) -> str:
    """The folder is named by its content, so that a browser may keep it for ever. Gives that name."""
    runtime = site / "runtime"
    for name in PYODIDE_FILES:
        shutil.copy(pyodide / name, runtime)
    shutil.copy(PARTS / "worker.js", runtime)
    lock = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8"))
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}), "utf-8")
    size = sum((runtime / name).stat().st_size for name in DOWNLOADS)
    (runtime / "downloads.js").write_text(f"export const TOTAL_BYTES = {size};\n", "utf-8")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(runtime.iterdir())))
    return runtime.rename(site / f"runtime-{digest.hexdigest()[:12]}").name


def add_page(site: Path, runtime: str) -> None:
    shutil.copytree(PAGE, site / "page", ignore=shutil.ignore_patterns("index.html"))
    tags = (
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f'  <meta name="gridglot-worker" content="{runtime}/worker.js">'
    )
    before, after = (PAGE / "index.html").read_text("utf-8").split(SERVER_TAG)
    (site / "index.html").write_text(before + tags + after, "utf-8")


def build(folder: Path) -> None:
    is_earlier_build = any(folder.glob("runtime-*/worker.js"))
    if folder.is_file() or (any(folder.glob("*")) and not is_earlier_build):
        sys.exit(f"{folder} holds other files; name a new or empty folder")
    with TemporaryDirectory() as name:
        work = Path(name)
        site = work / "site"
        pyodide = fetch_pyodide(work)
        gather_packages(work)
        run("node", PARTS / "run_in_pyodide.mjs", PARTS / "pack.py", cwd=work)
        add_page(site, add_runtime(site, pyodide))
        for old in (*folder.glob("runtime-*"), *folder.glob("page"), *folder.glob("v1")):
            shutil.rmtree(old)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"The site is in {folder} ({size / 1e6:.1f} MB).")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier build")
    build(parser.parse_args().folder)
