"""What each command does, as a short list of steps."""

import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from harness.judging.options import Options
from harness.problems import Parts, Target


def split_settings(settings: Mapping[str, Any]) -> tuple[Target, Options]:
    """The settings that name the problem, and the rest. None stands for the default."""
    given = {name: value for name, value in settings.items() if value is not None}
    parts = Parts(**{part.name: given.pop(part.name) for part in fields(Parts) if part.name in given})
    programs = tuple(Path(word) for word in given.get("solutions", ()) if os.path.isfile(word))  # noqa: PTH113 - any word
    return Target(given.pop("problem", None), parts, programs), Options(**given)
