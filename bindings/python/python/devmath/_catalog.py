"""The types of the catalog's rows, which the build writes to `_rows`. A dtype is NumPy's name."""

from typing import Any, NamedTuple

import numpy as np


class Signature(NamedTuple):
    """A function in one type."""

    name: str
    #: The type in symbols, such as `f32`.
    suffix: str
    dtype: str
    arguments: tuple[str, ...]
    results: tuple[str, ...]

    @property
    def symbol(self) -> str:
        return f"devmath_{self.name}_{self.suffix}"


class Function(NamedTuple):
    name: str
    description: str
    arguments: tuple[str, ...]
    signatures: tuple[Signature, ...]
    is_reproducible: bool
    #: The usual range of each argument.
    everyday: tuple[tuple[float, float], ...]
    #: A formula for each float result and each float argument, or nothing.
    derivatives: tuple[tuple[str, ...], ...]

    @property
    def python_name(self) -> str:
        return "not_" if self.name == "not" else self.name


def is_float(dtype: str) -> bool:
    return "float" in dtype


def storage(dtype: str) -> np.dtype[Any]:
    """NumPy's own type for holding a value, which for `bfloat16` is that of its bits."""
    return np.dtype("uint16" if dtype == "bfloat16" else dtype)
