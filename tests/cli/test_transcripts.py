"""Each file in transcripts/ is a series of commands, run in a copy of files/.

Standard error follows standard output, with `! ` before each line, and `...` stands for any text.
"""

import doctest
import io
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from gridglot.cli import main
from tests.registry import own_registry  # noqa: F401

HERE = Path(__file__).parent


def run(command, capsys, monkeypatch):
    command, _, piped = command.partition(" < ")
    program, *arguments = shlex.split(command)
    if program == "cat":
        return Path(arguments[0]).read_text("utf-8")
    data = Path(piped).read_bytes() if piped else b""
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    with pytest.raises(SystemExit) as end:
        main(arguments)
    output, errors = capsys.readouterr()
    remarks = "".join(f"! {line}\n" for line in errors.splitlines())
    return output + remarks + (f"[exit {end.value.code}]" if end.value.code else "")


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize("transcript", sorted(HERE.glob("transcripts/*.txt")), ids=lambda path: path.stem)
def test_transcript(transcript, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "files", tmp_path / "files"))
    steps = re.split(r"(?m)^\$ ", transcript.read_text("utf-8"))[1:]
    assert steps
    for step in steps:
        command, _, expected = step.partition("\n")
        found, expected = run(command, capsys, monkeypatch).strip(), expected.strip()
        matches = doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS)
        same_end = ("[exit " in found) == ("[exit " in expected)
        assert matches and same_end, f"$ {command}\n{found[:2000]}"
