"""The examples in the manual run, and its links lead somewhere."""

import inspect
import re
import shlex
import subprocess
import sys

import pytest

import gridglot
from tests.corpus import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.name
    )


@pytest.fixture
def run(tmp_path):
    """In a process of its own, so that a page's rules stay out of the registry, beside a copy of the fixtures."""
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    return lambda *args: subprocess.run([sys.executable, *args], cwd=tmp_path, capture_output=True, text=True)


@pages_with("python")
def test_python_examples_run(page, run):
    done = run("-c", "\n".join(blocks(page, "python")))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", ["README.md", "docs/publishing.md"])
def test_commands_print_what_the_page_shows(page, run):
    [transcript] = [block for block in blocks(ROOT / page, "console") if block.startswith("$ gridglot")]
    for step in transcript.split("$ gridglot ")[1:]:
        command, _, shown = step.partition("\n")
        done = run("-m", "gridglot", *shlex.split(command))
        assert done.returncode < 2, done.stderr
        assert done.stdout.startswith(shown.split("…")[0].strip())


def test_the_plugin_pages_file_works_from_the_command(run, tmp_path):
    (tmp_path / "multiples.py").write_text(blocks(ROOT / "docs/plugins.md", "python")[0])
    assert "multiple-line" in run("-m", "gridglot", "rules", "--plugin", "multiples.py").stdout


@pytest.mark.parametrize("example", blocks(ROOT / "docs/rulesets.md", "toml"), ids=lambda text: text[:20])
def test_a_rule_set_example_makes_rules(example):
    from gridglot.recognition.rulesets import parse_ruleset
    from tests.recognition.boards import BLUE, cage, line, read

    shapes = line("R1C1 R1C2 R1C3", BLUE), cage("R2C1 R2C2")
    puzzle = read(
        "Sudoku. Any three on a vine make a multiple of 5.", *shapes, ruleset=parse_ruleset(example)
    )
    assert any(rule.basis == "ruleset" for rule in puzzle.rules)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_api_page_lists_every_function():
    page = (ROOT / "docs/python-api.md").read_text("utf-8")
    functions = [name for name in gridglot.__all__ if inspect.isfunction(getattr(gridglot, name))]
    assert [name for name in functions if f"`{name}(" not in page] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
