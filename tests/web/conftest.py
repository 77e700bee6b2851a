import pytest

from tests.support.browser import saved_as_played, serving


@pytest.fixture
def path(party):
    with saved_as_played(party) as path:
        yield path


@pytest.fixture
def address(party, path):
    with serving(path, party.clock) as address:
        yield address
