import pytest

from tests.benchmarks import measuring


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A benchmark prints all of its figures first, and then fails if any missed its target."""
    measuring.misses.clear()
    result = yield
    if measuring.misses:
        pytest.fail("\n".join(measuring.misses), pytrace=False)
    return result
