import os
import shutil
import tempfile
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from preloaded import SHRINKING_SECONDS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    # One build cache for all the workers of this run, and not the user's own.
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="harness-tests-")
        config.add_cleanup(cache.cleanup)
        os.environ["HARNESS_CACHE"] = cache.name
    config.addinivalue_line("markers", "needs(*programs): skipped without these programs on PATH; in CI, failed")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        if missing := [program for program in marker.args if not shutil.which(program)]:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"needs {', '.join(missing)}")


@pytest.fixture(autouse=True, scope="session")
def no_fixes_unless_asked_and_time_to_shrink():
    """For runs in this process. `command.harness` does the same for the others."""
    with (
        patch("harness.commands.fixes.DEFAULT_FIX_SECONDS", 0),
        patch("harness.shrink.confirm.SECONDS", SHRINKING_SECONDS),
    ):
        yield
