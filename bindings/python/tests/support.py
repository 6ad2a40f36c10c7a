"""Inputs, and the ufuncs' results that every other route is held to."""

import zlib
from collections.abc import Sequence
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
import pytest
from devmath._catalog import Signature, is_float
from devmath._numpy import UFUNCS
from devmath._rows import FUNCTIONS
from numpy.typing import NDArray

Values: TypeAlias = NDArray[Any]

SIGNATURES = [it for function in FUNCTIONS.values() for it in function.signatures]
each_function = pytest.mark.parametrize("name", FUNCTIONS)


def signature_of(name: str, dtype: str) -> Signature:
    return next(it for it in FUNCTIONS[name].signatures if it.dtype == dtype)


def of_each_shape() -> list[Signature]:
    """A signature for each list of types, and some whose code has tables or local arrays."""
    shapes = {(it.arguments, it.results): it for it in SIGNATURES if is_reproducible(it)}
    names = ("pow_f32", "sincos_f64", "cr_exp_f64", "cr_sincos_f32")
    tabled = [it for it in SIGNATURES if it.symbol.removeprefix("devmath_") in names]
    return [it for it in dict.fromkeys([*shapes.values(), *tabled]) if is_chosen_by_types(it)]


def is_chosen_by_types(signature: Signature) -> bool:
    """False only for `nan` in bfloat16, whose argument has the type of that in float16."""
    return signature.symbol != "devmath_nan_bf16"


def is_reproducible(signature: Signature) -> bool:
    return FUNCTIONS[signature.name].is_reproducible


def generator(*seed: object) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(repr(seed).encode()))


def everyday(signature: Signature, count: int) -> list[Values]:
    random, ranges = generator(signature), FUNCTIONS[signature.name].everyday
    values = [random.uniform(low, high, count) for low, high in ranges]
    return [
        (it if is_float(dtype) else it.astype("int64")).astype(dtype)
        for it, dtype in zip(values, signature.arguments)
    ]


def inputs(signature: Signature, count: int = 512) -> list[Values]:
    """A shuffled column for each argument: everyday values, random bits and special values."""
    random, columns = generator(signature, count), everyday(signature, count)
    for column in columns:
        if is_float(column.dtype.name):
            limits = ml_dtypes.finfo(column.dtype)
            ends = [0.0, 1.0, 0.5, np.inf, np.nan, limits.max, limits.smallest_subnormal]
            specials = np.array([*ends, *(-it for it in ends)], column.dtype)
        elif column.dtype == "int32" and is_float(signature.dtype):
            # An order of a Bessel function takes time in proportion.
            column[count // 2 :] = random.integers(-300, 300, count - count // 2)
            continue
        else:
            limits = np.iinfo(column.dtype)
            specials = np.array([0, 1, 2, limits.min, limits.max, limits.max // 2], column.dtype)
        third = count // 3
        column[:third] = np.frombuffer(random.bytes(third * column.itemsize), column.dtype)
        column[third // 2 : third] = random.choice(specials, third - third // 2)
    order = random.permutation(count)
    return [column[order] for column in columns]


def as_tuple(results: Any) -> tuple[Any, ...]:
    return results if isinstance(results, tuple) else (results,)


def expected(signature: Signature, arguments: Sequence[Any]) -> tuple[Values, ...]:
    fixed = (*[None] * len(arguments), *signature.results)
    options = {"signature": fixed} if signature.name == "nan" else {}
    return as_tuple(UFUNCS[signature.name](*arguments, **options))


def bits(values: Values) -> Values:
    """The bits, which are the same for all NaNs."""
    values = np.asarray(values)
    with np.errstate(invalid="ignore"):
        is_nan = np.isnan(values)
    words = values.view(f"u{values.itemsize}")
    return np.where(is_nan, np.iinfo(words.dtype).max, words)


def assert_same(actual: Any, wanted: Any, label: object = "") -> None:
    for one, other in zip(as_tuple(actual), as_tuple(wanted), strict=True):
        assert (one.dtype, one.shape) == (other.dtype, other.shape), label
        np.testing.assert_array_equal(bits(one), bits(other), str(label))


def assert_right(signature: Signature, arguments: Sequence[Values], actual: Any) -> None:
    """The ufunc's bits, or for a function whose bits depend on the device, nearly its values."""
    wanted = expected(signature, arguments)
    if is_reproducible(signature):
        assert_same(actual, wanted, signature.symbol)
    else:
        one, other = as_tuple(actual)[0].astype("float64"), wanted[0].astype("float64")
        assert np.isclose(one, other, 0.02, 0.02, equal_nan=True).mean() > 0.6, signature.symbol
