"""The fuzzer's targets on their own seeds, and on a few odd values in them, without atheris."""

import random
from contextlib import suppress
from itertools import islice

import pytest

from benchmarks.fuzz import with_odd_value
from benchmarks.fuzz_targets import TARGETS_BY_NAME
from gridglot import GridglotError


@pytest.mark.parametrize("name", TARGETS_BY_NAME)
def test_a_target_takes_a_seed_and_only_refuses_odd_values(name):
    run, seeds = TARGETS_BY_NAME[name]
    chance, taken = random.Random(1), []
    for seed in islice(seeds([]), 8):
        with suppress(GridglotError):
            run(seed.encode())
            taken.append(seed.encode())
    assert taken
    for _ in range(10):
        with suppress(GridglotError):
            run(with_odd_value(min(taken, key=len), chance) or b"")
