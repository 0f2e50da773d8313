"""The generators of HDU 1072."""

from . import uniform

GENERATORS = [*uniform.GENERATORS]
