"""What transcripts cannot show: terminals, pipes, signals and half-written files."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import gridglot
from gridglot.cli import main
from gridglot.cli.app import _COMMANDS
from gridglot.cli.arguments import source_of
from gridglot.cli.boards import marked_board
from gridglot.cli.output import output_file
from gridglot.formats.solutions.writing import solution_text
from gridglot.schema import Cell

FILES = Path(__file__).parent / "files"
COMMAND = [sys.executable, "-m", "gridglot"]
CLASSIC = "12.43412214343.1"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX terminals and signals")


def in_terminal(*arguments):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, cwd=FILES, env=environment):
        os.close(theirs)
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:  # Linux raises at the end
            while chunk := screen.read(4096):
                shown += chunk
    return shown.decode()


@posix_only
def test_a_terminal_gets_the_board_with_its_faults_in_red():
    assert "\x1b[31m[2]" in in_terminal("verify", "small.json", "wrong.txt")


@posix_only
def test_a_terminal_gets_progress(tmp_path):
    shown = in_terminal("batch", "list.txt", "--to", "classic", "-o", tmp_path / "out.txt")
    assert "1 row: 1 converted" in shown
    assert (tmp_path / "out.txt").read_text().startswith(CLASSIC)


def test_the_board_is_ruled_by_boxes():
    report = gridglot.verify(FILES / "small.json", "1234341221434..1")
    board = marked_board(report.puzzle, report.solution, {Cell(1, 2)})
    assert re.sub(r"\x1b\[\d+m", "", board).splitlines() == [
        "┌──────┬──────┐",
        "│ 1 [2]│ 3  4 │",
        "│ 3  4 │ 1  2 │",
        "├──────┼──────┤",
        "│ 2  1 │ 4  3 │",
        "│ 4  3 │ .  1 │",
        "└──────┴──────┘",
    ]


def test_a_printed_solution_is_a_solution_file():
    puzzle = gridglot.load(FILES / "small.json")
    solution = gridglot.Solution(
        digits=["1234", "3412", "2143", "4321"],
        shading=["##..", "##..", "....", "...."],
        regions=["AABB", "AABB", "CCDD", "CCDD"],
        loop=["R3C3", "R3C4", "R4C4", "R4C3"],
    )
    assert gridglot.verify(puzzle, solution_text(puzzle.grid, solution)).solution == solution


def test_a_conversion_imports_nothing_heavy():
    script = "import sys\nfrom gridglot.cli import main\ntry: main()\nfinally: print(*sys.modules)"
    arguments = ["convert", FILES / "small.json", "--to", "penpa"]
    modules = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, check=True
    ).stdout
    assert b"gridglot.converters.penpa" in modules.split()
    assert not {b"rich", b"httpx", b"ortools", b"fastapi"} & set(modules.split())


@posix_only
def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen([*COMMAND, "schema"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_batch_leaves_the_older_file(stop, tmp_path):
    (output := tmp_path / "out.txt").write_text("older")
    command = [*COMMAND, "batch", "-", "--to", "classic", "--jobs", "2", "-o", output]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as process:
        process.stdin.write("not a puzzle\n" + f"{CLASSIC}\n" * 1000)
        process.stdin.flush()
        assert process.stderr.readline().startswith("line 1:")
        os.killpg(process.pid, stop)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() == 128 + stop
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "older")]


# Stands in for a long search, in the command's process and in its workers.
BUSY = """import os, time
from gridglot.batch import jobs
from gridglot.cli import main
def forever(*_, **__):
    os.write(2, b"busy\\n")
    time.sleep(600)
jobs.convert = forever
import multiprocessing; multiprocessing.set_start_method("fork")
main()"""


@posix_only
@pytest.mark.parametrize(
    ("stop", "jobs"), [(signal.SIGINT, "1"), (signal.SIGINT, "2"), (signal.SIGKILL, "2")]
)
def test_busy_workers_end_with_the_command(stop, jobs, tmp_path):
    (links := tmp_path / "links.txt").write_text(f"{CLASSIC}\n" * 100)
    command = [sys.executable, "-c", BUSY, "batch", links, "--to", "classic", "--jobs", jobs]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "busy\n"
        process.send_signal(stop)
        process.send_signal(stop)
        # The pipe closes only once every worker has gone.
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == (130 if stop == signal.SIGINT else -stop)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("--help >/dev/full", 2),
        (f"verify {CLASSIC} 1234341221434321 >&-", 2),
        ("batch - --verify <&-", 2),
        ("verify 2>/dev/full", 2),
        (f"convert {CLASSIC} --to classic 2>&-", 0),
        ("batch list.txt --to classic 2>/dev/full", 2),
    ],
)
def test_a_full_or_closed_stream_is_no_verdict(arguments, code):
    done = subprocess.run(["sh", "-c", f'"$@" {arguments}', "sh", *COMMAND], capture_output=True, cwd=FILES)
    assert (done.returncode, b"Traceback" in done.stderr) == (code, False)


@posix_only
def test_output_named_as_a_device_is_appended(tmp_path):
    (log := tmp_path / "log").write_text("older\n")
    with log.open("a") as file:
        subprocess.run(
            [*COMMAND, "convert", CLASSIC, "--to", "classic", "-o", "/dev/stdout"], stdout=file, check=True
        )
    assert log.read_text() == f"older\n{CLASSIC}\n"


@posix_only
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    with output_file(link, "w") as output:
        output.write("new")
        assert file.read_text() == ""
    assert (file.read_text(), file.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o600, True)


def test_a_crash_is_not_taken_for_a_verdict(monkeypatch, capsys):
    monkeypatch.delenv("GRIDGLOT_TRACEBACK", raising=False)
    monkeypatch.setattr("gridglot.cli.commands.verifying.verify", lambda *_, **__: 1 / 0)
    with pytest.raises(SystemExit, match="70"):
        main(["verify", CLASSIC, "1234341221434321"])
    assert capsys.readouterr().err.startswith("gridglot: internal error: ZeroDivisionError")


@pytest.mark.parametrize("command", _COMMANDS)
def test_each_help_has_an_example_and_json(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert re.search(rf"(?s)Examples?:\s+gridglot {command}.*--json", capsys.readouterr().out)


def test_the_shell_completes_formats():
    asking = {
        "_GRIDGLOT_COMPLETE": "complete_bash",
        "COMP_WORDS": "gridglot convert --to s",
        "COMP_CWORD": "3",
    }
    answer = subprocess.run(COMMAND, env=os.environ | asking, capture_output=True, text=True, check=True)
    assert answer.stdout.split() == ["sudokupad", "sudokumaker", "sdk"]


@pytest.mark.parametrize(
    ("argument", "is_file"),
    [
        *(
            (name, True)
            for name in ("gone.txt", "my puzzle.json", "./gone", "/gone", "files/gone", "C:\\gone")
        ),
        *((text, False) for text in ("abc123", "me/title", "tinyurl.com/abc", "https://a.example/b.html")),
        *((text, False) for text in ("....5.3..", "x" * 5000, "1234\n3412.txt", "12..3x.x")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_command_decides_what_is_a_file(argument, is_file, monkeypatch):
    monkeypatch.chdir(FILES.parent)
    assert source_of(argument) == (Path(argument) if is_file else argument)
