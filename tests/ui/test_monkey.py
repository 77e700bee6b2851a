"""A short run of the monkey."""

import pytest

from tests.ui import monkey


@pytest.mark.parametrize("seed", range(4))
async def test_the_monkey_breaks_nothing(seed):
    assert (await monkey.run(seed, 300)).total() == 300
