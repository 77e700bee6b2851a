"""Properties that are tried on the same seeds in every run."""

from hypothesis import HealthCheck, Phase, given, settings, strategies as st


def seeded(examples):
    """A seed is opaque, so a smaller one is no simpler, and none is shrunk."""
    checks = [HealthCheck.too_slow, HealthCheck.function_scoped_fixture]
    options = settings(
        max_examples=examples, derandomize=True, database=None, deadline=None,
        suppress_health_check=checks, phases=[Phase.generate],
    )  # fmt: skip
    # `integers` would mix in constants from whichever modules the run has imported.
    return lambda test: options(given(seed=st.sampled_from(range(examples)))(test))
