"""Saving, building and running one small program in the working folder."""

from pathlib import Path

from harness.execution import Builder, Runner
from harness.model import Limits

LIMITS = Limits(20, 256)


def write(name, text):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def run(name, text, variant="judge", stdin="", config=None):
    with Runner() as runner:
        return runner.run(Builder(config).build(write(name, text), variant), stdin, LIMITS)
