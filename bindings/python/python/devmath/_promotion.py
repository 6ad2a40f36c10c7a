"""NumPy's choice of types, for the other libraries, so that all give the same bits."""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._catalog import Signature, is_float, storage
from ._numpy import UFUNCS
from ._rows import FUNCTIONS

#: An argument's dtype, or the class of a Python number, which adapts to the other arguments.
Kind: TypeAlias = str | type


def kind_of_number(number: float) -> Kind:
    if isinstance(number, bool):
        return "bool"
    return int if isinstance(number, int) else float


@functools.cache
def resolve(name: str, kinds: tuple[Kind, ...]) -> Signature:
    """The signature that the ufunc would use, or its `TypeError`."""
    # NumPy may lack bfloat16. It promotes as float16 does, except that the two meet in float32.
    stand_in = "float32" if "float16" in kinds else "float16"
    given = [stand_in if kind == "bfloat16" else kind for kind in kinds]
    dtypes = [np.dtype(kind) if isinstance(kind, str) else kind for kind in given]
    ufunc = UFUNCS[name]
    chosen = [dtype.name for dtype in ufunc.resolve_dtypes((*dtypes, *[None] * ufunc.nout))]
    if "bfloat16" in kinds:
        chosen = ["bfloat16" if dtype == "float16" else dtype for dtype in chosen]
    if any(map(is_float, chosen)):
        chosen = ["int32" if dtype == "int64" else dtype for dtype in chosen]
    return next(it for it in FUNCTIONS[name].signatures if [*it.arguments, *it.results] == chosen)


def promote(ufunc: np.ufunc, given: list[Any], fixed: list[Any]) -> list[Any]:
    """The DTypes of the loop for Python's numbers beside bfloat16, which NumPy would widen.

    For any other call they are those `given`, which leaves the choice to NumPy.
    """
    scalars = [dtype and dtype.type for dtype in given[: ufunc.nin]]
    if any(fixed) or None in scalars or not {int, float} & set(scalars):
        return given
    kinds = tuple(it if it in (int, float) else it.__name__ for it in scalars)
    if set(kinds) - {int, float} != {"bfloat16"}:
        return given
    signature = resolve(ufunc.__name__.removeprefix("devmath_"), kinds)
    return [type(np.dtype(dtype)) for dtype in signature.arguments + signature.results]


def stored(number: float, dtype: str) -> NDArray[Any]:
    """A Python number in the storage of `dtype`. An integer that does not fit raises an error."""
    return np.array(_core.bfloat16_bits(number) if dtype == "bfloat16" else number, storage(dtype))


def bits(number: float, dtype: str) -> int:
    value = stored(number, dtype)
    return int(value.view(f"u{value.itemsize}"))


def is_narrowing(given: Kind, wanted: str) -> bool:
    """Whether an argument may not fit: the ufuncs take integers of up to 64 bits for an `int32`."""
    return wanted == "int32" and given in ("int64", "uint32", "uint64")


def check_narrowing(values: Any, given: str, wanted: str) -> None:
    """Raises the ufunc's error if an array's integers are too large. This waits for a GPU."""
    may_overflow = is_narrowing(given, wanted) and 0 not in values.shape
    if may_overflow and not -(2**31) <= int(values.min()) <= int(values.max()) < 2**31:
        raise OverflowError("devmath: an integer argument does not fit in 32 bits")
