"""Makes the ufuncs, and chooses who computes for each class of argument."""

import contextlib
import functools
import importlib
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _core
from ._rows import FUNCTIONS

try:
    import ml_dtypes

    BFLOAT16: int | None = np.dtype(ml_dtypes.bfloat16).num
except ImportError:
    BFLOAT16 = None

#: The ufunc of each name in the catalog.
UFUNCS: dict[str, np.ufunc] = {}


@functools.lru_cache(maxsize=256)
def front_of(cls: type) -> Callable[..., Any] | None:
    """What takes over a call with an argument of this class, unless NumPy keeps it."""
    for library, array in ("cupy", "ndarray"), ("torch", "Tensor"):
        # A library that has not been imported has no arrays.
        if issubclass(cls, getattr(sys.modules.get(library), array, ())):
            module = importlib.import_module(f"._{library}", __package__)
            return functools.partial(_hand_over, module.as_ufunc)
    return None


def _hand_over(front: Callable[..., Any], ufunc: np.ufunc, /, *values: Any, **options: Any) -> Any:
    """Checks a call as NumPy would, and passes it on with an output or `None` for each result."""
    name = ufunc.__name__.removeprefix("devmath_")
    arguments, outputs = values[: ufunc.nin], values[ufunc.nin :]
    if not ufunc.nin <= len(values) <= ufunc.nargs:
        raise TypeError(
            f"{name}() takes from {ufunc.nin} to {ufunc.nargs} positional arguments "
            f"but {len(values)} were given"
        )
    if outputs and "out" in options:
        raise TypeError("cannot specify 'out' as both a positional and keyword argument")
    out = options.pop("out", None)
    if out is None:
        out = outputs + (None,) * (ufunc.nout - len(outputs))
    elif not isinstance(out, tuple):
        out = (out,)
    if len(out) != ufunc.nout:
        raise ValueError("The 'out' tuple must have exactly one entry per ufunc output")
    where = options.pop("where", True)
    if options:
        raise TypeError(f"{name}() takes only out and where here, not {', '.join(options)}")
    results = front(name, arguments, out, None if where is True else where)
    return results[0] if ufunc.nout == 1 else tuple(results)


def make_ufunc(name: str) -> np.ufunc:
    ufunc = _core.make_ufunc(name, FUNCTIONS[name].description, BFLOAT16, front_of)
    # pickle finds a ufunc by its name, in its module from NumPy 2.2 on, and before that anywhere.
    UFUNCS[name] = globals()[ufunc.__name__] = ufunc
    with contextlib.suppress(AttributeError):
        ufunc.__module__ = __name__
    return ufunc
