"""What each command does, as a short list of steps."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from harness.judging.options import Options
from harness.problems import Parts, Target


def split_settings(settings: Mapping[str, Any]) -> tuple[Target, Options]:
    """The settings that name the problem, and the rest. None stands for the default."""
    given = {name: value for name, value in settings.items() if value is not None}
    parts = Parts(**{part.name: given.pop(part.name) for part in fields(Parts) if part.name in given})
    return Target(given.pop("problem", None), parts), Options(**given)
