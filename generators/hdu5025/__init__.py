"""The generators of HDU 5025."""

from . import uniform

GENERATORS = [*uniform.GENERATORS]
