"""The endpoints under /v1. Each is one call of the library."""

from collections.abc import Callable
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from gridglot.api import rendering, solving, verifying
from gridglot.api.catalogue import RuleInfo, catalogue
from gridglot.api.converting import Conversion, convert
from gridglot.api.inspecting import Inspection, inspect
from gridglot.api.loading import load
from gridglot.api.schemas import json_schema
from gridglot.schema import GridglotError, Puzzle, Solution
from gridglot.server import bodies
from gridglot.server.examples import Example, featured_examples
from gridglot.server.intake import REFUSALS, SEARCH_REFUSALS, CappedRoute, work_of
from gridglot.verification import Report

router = APIRouter(prefix="/v1", route_class=CappedRoute)

_PICTURES = {"svg": "image/svg+xml", "png": "image/png"}


def _read(request: Request, body: bodies.PuzzleRequest) -> tuple[Puzzle, Solution | None]:
    options = body.options(work_of(request).short_links)
    puzzle = load(bodies.as_text(body.input), **options)
    if not isinstance(body, bodies.AnswerRequest) or body.solution is None:
        return puzzle, None
    text = bodies.as_text(body.solution)
    return puzzle, verifying.read_solution(text, puzzle, body.alphabet, offline=options["offline"])


def _json(result: BaseModel) -> Response:
    return Response(result.model_dump_json(), media_type="application/json")


async def _answer(
    request: Request, body: bodies.PuzzleRequest, call: Callable[[Puzzle, Solution | None], BaseModel]
) -> Response:
    return await work_of(request).run(lambda: _json(call(*_read(request, body))))


async def _search(
    request: Request,
    body: bodies.SolveRequest | bodies.VerifyRequest | bodies.ConvertRequest,
    call: Callable[..., BaseModel],
) -> Response:
    """`call` takes the puzzle, the answer and the solver's keywords."""

    def searched(seconds: float, on_progress: solving.OnProgress) -> Response:
        return _json(call(*_read(request, body), timeout=seconds, on_progress=on_progress))

    return await work_of(request).search(request, body.timeout, searched)


@router.post("/convert", name="convert", response_model=Conversion, responses=SEARCH_REFUSALS)
async def post_convert(request: Request, body: bodies.ConvertRequest) -> Response:
    """The puzzle in another format, with what was lost."""

    def converted(puzzle: Puzzle, solution: Solution | None) -> Conversion:
        options = body.model_dump(include={"strict", "penpa_mode", "document"})
        return convert(puzzle, body.to, solution=solution, **options)

    def solved(puzzle: Puzzle, solution: Solution | None, **effort: Any) -> Conversion:
        if solution is not None:
            raise GridglotError("send either solution or solve, not both")
        outcome = solving.solve(puzzle, **effort)
        if outcome.status != "unique":
            raise GridglotError(f"no solution can be attached: {outcome.meaning}; /v1/solve says more")
        return converted(puzzle, outcome.solutions[0])

    return await (_search(request, body, solved) if body.solve else _answer(request, body, converted))


@router.post("/verify", name="verify", response_model=Report, responses=SEARCH_REFUSALS)
async def post_verify(request: Request, body: bodies.VerifyRequest) -> Response:
    """The verdict on an answer; with none given, on the puzzle's own. Any verdict comes with status 200."""
    if body.complete:
        return await _search(request, body, solving.complete)
    return await _answer(request, body, verifying.verify)


@router.post("/inspect", name="inspect", response_model=Inspection, responses=REFUSALS)
async def post_inspect(request: Request, body: bodies.PuzzleRequest) -> Response:
    """The rules that were understood, why, and what is left."""
    return await _answer(request, body, lambda puzzle, _: inspect(puzzle))


@router.post("/code", name="code", response_model=bodies.Code, responses=REFUSALS)
async def post_code(request: Request, body: bodies.CodeRequest) -> Response:
    """The solution code that a recipe reads off an answer."""

    def coded(puzzle: Puzzle, solution: Solution | None) -> bodies.Code:
        return bodies.Code(code=verifying.solution_code(puzzle, solution, body.recipe))

    return await _answer(request, body, coded)


@router.post(
    "/render",
    name="render",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in _PICTURES.values()}}, **REFUSALS},
)
async def post_render(request: Request, body: bodies.RenderRequest) -> Response:
    """A picture of the board, with an answer and violations if they are given."""

    def drawn() -> str | bytes:
        puzzle, solution = _read(request, body)
        if solution is None and body.stored_solution:
            solution = puzzle.solution
        if body.format == "png":
            return rendering.render_png(
                puzzle, solution, violations=body.violations, fog=body.fog, scale=body.scale
            )
        return rendering.render(puzzle, solution, violations=body.violations, fog=body.fog)

    return Response(await work_of(request).run(drawn), media_type=_PICTURES[body.format])


@router.post("/solve", name="solve", response_model=solving.Outcome, responses=SEARCH_REFUSALS)
async def post_solve(request: Request, body: bodies.SolveRequest) -> Response:
    """Whether the puzzle has no solution, one or several."""
    return await _search(request, body, lambda puzzle, _, **effort: solving.solve(puzzle, **effort))


@router.post("/check", name="check", response_model=solving.Checkup, responses=SEARCH_REFUSALS)
async def post_check(request: Request, body: bodies.SolveRequest) -> Response:
    """The look before publishing."""
    return await _search(request, body, lambda puzzle, _, **effort: solving.check(puzzle, **effort))


@router.get("/rules", name="rules")
def get_rules() -> list[RuleInfo]:
    """Every kind of rule."""
    return catalogue()


@router.get("/rulesets", name="rulesets")
def get_rulesets() -> list[str]:
    """The names of the shipped rule sets."""
    from gridglot.recognition.rulesets import shipped_names

    return list(shipped_names())


@router.get("/schema", name="schema", responses={422: REFUSALS[422]})
def get_schema(of: Literal["puzzle", "solution"] = "puzzle") -> dict[str, Any]:
    """The JSON Schema of a puzzle or of a solution."""
    return json_schema(of)


@router.get("/examples", name="examples")
def get_examples() -> list[Example]:
    """A puzzle for each featured rule set, with a right and a wrong answer."""
    return featured_examples()
