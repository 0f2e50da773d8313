"""Asking a problem about cases that are written as plain text."""

from importlib import import_module

from harness.files import encode, tidy
from harness.inputs.case import Batch, Case, Origin, cases_from

ORIGIN = Origin("uniform")


def maze(id):
    return import_module(f"harness.problems.hdu{id}.problem").MAZE


def batch_of(texts, **fields):
    return Batch(cases_from(ORIGIN, texts), **fields)


def read(problem, text):
    """The cases of a file that holds this text."""
    return problem.framing.split(tidy(encode(text), "the input"))


def open_point(problem, text):
    """Why this very input is not known to be valid; empty when it is."""
    doubt = problem.doubt(batch_of(read(problem, text), verbatim=text))
    return doubt.reason if doubt else ""


def expected(problem, texts):
    return problem.grader.expected(problem.solve(texts))


def smaller(problem, text):
    return (case.text for case in problem.format.smaller(Case(text, ORIGIN)) if case)
