"""What each route under /v1 does. Nothing here needs FastAPI, so it also runs in a browser."""

from dataclasses import dataclass
from typing import Any, Literal

from gridglot.api import rendering, solving, verifying
from gridglot.api.catalogue import RuleInfo, catalogue
from gridglot.api.comparing import Difference, diff
from gridglot.api.converting import Conversion, convert
from gridglot.api.describing import describe
from gridglot.api.editing import edit
from gridglot.api.inspecting import Inspection, inspect
from gridglot.api.loading import load
from gridglot.api.schemas import json_schema
from gridglot.describing.brief import brief_for
from gridglot.formats.registry import FORMATS
from gridglot.reading.solutions import read_solution
from gridglot.recognition.rulesets import shipped_names
from gridglot.recognition.rulesets.template import template_for
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.server import bodies, replies
from gridglot.server.board import BoardReply, board_of
from gridglot.server.examples import FeaturedExample, featured_examples
from gridglot.verification import Report, under_fog
from gridglot.writing.answers import only_solution

POST_ROUTES = (
    "convert",
    "verify",
    "inspect",
    "describe",
    "template",
    "code",
    "render",
    "board",
    "solve",
    "check",
    "edit",
    "diff",
)
GET_ROUTES = ("formats", "rules", "rulesets", "schema", "examples")


@dataclass(frozen=True)
class Operations:
    """A method for each route. Its signature and docstring are the route's entry in the OpenAPI document."""

    short_links: bool = False
    max_solve_seconds: float = 30
    on_progress: solving.OnProgress | None = None

    def convert(self, body: bodies.ConvertRequest) -> Conversion:
        """The puzzle in another format, with what was lost."""
        return self._converted(self._puzzle(body), body)

    def edit(self, body: bodies.EditRequest) -> replies.EditReply:
        """The puzzle with other texts, givens or clues, in any format."""
        changes = body.model_dump(
            include={"title", "author", "rules_text", "givens", "remove", "move", "add"}
        )
        edited = edit(bodies.as_text(body.input), **changes, **body.options(self.short_links))
        return replies.EditReply(**dict(self._converted(edited.puzzle, body)), changes=edited.changes)

    def diff(self, body: bodies.DiffRequest) -> Difference:
        """Whether two puzzles are the same, and how they differ."""
        return diff(bodies.as_text(body.input), bodies.as_text(body.other), **body.options(self.short_links))

    def verify(self, body: bodies.VerifyRequest) -> Report:
        """The verdict on an answer; with none given, on the puzzle's own. Any verdict comes with status 200."""
        source = bodies.as_text(body.input)
        answer = None if body.solution is None else bodies.as_text(body.solution)
        options: dict[str, Any] = {**body.options(self.short_links)}
        options |= body.model_dump(include={"alphabet", "last_wins"})
        if body.complete:
            report = solving.complete(source, answer, **options, **self._search_options(body))
        else:
            report = verifying.verify(source, answer, **options)
        return under_fog(report) if body.fog else report

    def inspect(self, body: bodies.PuzzleRequest) -> Inspection:
        """The rules that were understood, why, and what is left."""
        return inspect(self._puzzle(body))

    def describe(self, body: bodies.DescribeRequest) -> replies.DescriptionReply:
        """The puzzle in words that are enough to solve it, as data and as `text`."""
        found = describe(self._puzzle(body), show_solution=body.show_solution, show_fogged=body.show_fogged)
        return replies.DescriptionReply(**dict(found), text=str(found))

    def template(self, body: bodies.PuzzleRequest) -> replies.TemplateReply:
        """A rule set to fill in for what is not understood, and a brief for whoever is to do that."""
        puzzle = self._puzzle(body)
        return replies.TemplateReply(ruleset=template_for(puzzle), brief=brief_for(puzzle))

    def code(self, body: bodies.CodeRequest) -> replies.CodeReply:
        """The solution code that a recipe reads off an answer."""
        return replies.CodeReply(code=verifying.solution_code(*self._puzzle_and_answer(body), body.recipe))

    def render(self, body: bodies.RenderRequest) -> replies.Reply:
        """A picture of the board, with an answer and violations if they are given."""
        puzzle, solution = self._puzzle_and_answer(body)
        if solution is None and body.stored_solution:
            solution = puzzle.solution
        if body.format == "png":
            png = rendering.render_png(
                puzzle, solution, violations=body.violations, fog=body.fog, scale=body.scale
            )
            return replies.Reply(png, replies.PNG)
        svg = rendering.render(puzzle, solution, violations=body.violations, fog=body.fog)
        return replies.Reply(svg, replies.SVG)

    def board(self, body: bodies.BoardRequest) -> BoardReply:
        """The picture, and each layer with its entries, for a page on which an answer is entered."""
        puzzle, solution = self._puzzle_and_answer(body)
        if solution is None and body.stored_solution:
            solution = puzzle.solution
        return board_of(puzzle, solution, fog=body.fog)

    def solve(self, body: bodies.SolveRequest) -> solving.Outcome:
        """Whether the puzzle has no solution, one or several."""
        return solving.solve(self._puzzle(body), **self._search_options(body))

    def check(self, body: bodies.SolveRequest) -> solving.Checkup:
        """The pre-publication check."""
        return solving.check(self._puzzle(body), **self._search_options(body))

    def formats(self) -> list[replies.FormatInfo]:
        """Every format that is read or written."""
        return [replies.FormatInfo.of(format) for format in FORMATS.values()]

    def rules(self) -> list[RuleInfo]:
        """Every kind of rule."""
        return catalogue()

    def rulesets(self) -> list[str]:
        """The names of the shipped rule sets."""
        return list(shipped_names())

    def schema(self, of: Literal["puzzle", "solution"] = "puzzle") -> dict[str, Any]:
        """The JSON Schema of a puzzle or of a solution."""
        return json_schema(of)

    def examples(self) -> list[FeaturedExample]:
        """A puzzle for each featured rule set, with a right and a wrong answer."""
        return featured_examples()

    def _puzzle(self, body: bodies.PuzzleRequest) -> Puzzle:
        return load(bodies.as_text(body.input), **body.options(self.short_links))

    def _puzzle_and_answer(self, body: bodies.AnswerRequest) -> tuple[Puzzle, Solution | None]:
        puzzle = self._puzzle(body)
        return puzzle, self._answer(puzzle, body)

    def _answer(self, puzzle: Puzzle, body: bodies.AnswerRequest) -> Solution | None:
        if body.solution is None:
            return None
        offline = body.offline or not self.short_links
        return read_solution(bodies.as_text(body.solution), puzzle, body.alphabet, offline=offline)

    def _converted(self, puzzle: Puzzle, body: bodies.ConvertRequest) -> Conversion:
        solution = self._answer(puzzle, body)
        if body.solve:
            if solution is not None:
                raise GridglotError("send either solution or solve, not both")
            solution = only_solution(solving.solve(puzzle, **self._search_options(body)))
        options = body.model_dump(include={"strict", "penpa_mode", "document", "add_sentences", "type_as"})
        return convert(puzzle, body.to, solution=solution, **options)

    def _search_options(self, body: bodies.SearchRequest) -> dict[str, Any]:
        seconds = min(body.timeout or self.max_solve_seconds, self.max_solve_seconds)
        return {"timeout": seconds, "on_progress": self.on_progress}
