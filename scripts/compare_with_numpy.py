"""Compares the floored and truncated divisions with NumPy's own, bit for bit."""

import subprocess
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

HOST = "target/debug/host"
PAIRS = 20_000
Array = NDArray[Any]

FLOAT_FUNCTIONS: dict[str, np.ufunc] = {
    "fmod": np.fmod,
    "mod_floor": np.remainder,
    "div_floor": np.floor_divide,
    "div_mod_floor": np.divmod,
}
INTEGER_FUNCTIONS: dict[str, np.ufunc] = {
    "rem": np.fmod,
    "mod_floor": np.remainder,
    "div_floor": np.floor_divide,
}


def joined(specials: Array, *pairs: tuple[Array, Array]) -> tuple[Array, Array]:
    """The cross product of the special values in both signs, then the pairs."""
    signed = np.concatenate([specials, -specials])
    crossed = (np.repeat(signed, signed.size), np.tile(signed, signed.size))
    x, y = zip(crossed, *pairs, strict=True)
    return np.concatenate(x), np.concatenate(y)


def random_bits(random: np.random.Generator, dtype: np.dtype[Any]) -> Array:
    return np.frombuffer(random.bytes(PAIRS * dtype.itemsize), dtype)


def float_pairs(
    random: np.random.Generator, dtype: np.dtype[Any]
) -> tuple[Array, Array]:
    info = np.finfo(dtype)
    specials = [
        0,
        info.smallest_subnormal,
        info.tiny,
        0.1,
        1,
        2,
        3,
        info.max,
        np.inf,
        np.nan,
    ]
    # Quotients of every length up to past the precision, where NumPy's formula rounds.
    y = random.uniform(-2, 2, PAIRS).astype(dtype)
    quotient = random.choice([-1, 1], PAIRS) * 2 ** random.uniform(
        -2, info.nmant + 4, PAIRS
    )
    return joined(
        np.array(specials, dtype),
        (random_bits(random, dtype), random_bits(random, dtype)),
        ((quotient * y).astype(dtype), y),
        ((np.rint(quotient) * y).astype(dtype), y),
    )


def integer_pairs(
    random: np.random.Generator, dtype: np.dtype[Any]
) -> tuple[Array, Array]:
    info = np.iinfo(dtype)
    shifts = random.integers(0, info.bits, PAIRS).astype(dtype)
    x, y = joined(
        np.array([0, 1, 2, 3, info.max, info.min], dtype),
        (random_bits(random, dtype), random_bits(random, dtype) >> shifts),
    )
    # NumPy gives 0 for a zero divisor, where devmath follows XLA.
    return x[y != 0], y[y != 0]


def differences(function: str, name: str, theirs: np.ufunc, x: Array, y: Array) -> int:
    """Counts the results that differ in their bits and are not both NaN."""
    is_float = x.dtype.kind == "f"
    raw = np.dtype(f"u{x.itemsize}") if is_float else x.dtype
    show = hex if is_float else str
    pairs = zip(x.view(raw).tolist(), y.view(raw).tolist(), strict=True)
    output = subprocess.run(
        [
            HOST,
            "eval",
            function,
            "--type",
            name,
            "--backend",
            "cpu",
            "--bits",
            "--input",
            "-",
        ],
        input="".join(f"{show(a)} {show(b)}\n" for a, b in pairs),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    ours = (
        np.array([int(field, 0) for field in output.split()], raw).reshape(x.size, -1).T
    )
    expected = np.atleast_2d(theirs(x, y))
    both_nan = np.isnan(ours.view(x.dtype)) & np.isnan(expected)
    return int(np.count_nonzero((ours != expected.view(raw)) & ~both_nan))


def main() -> int:
    np.seterr(all="ignore")
    random = np.random.default_rng(0)
    names = ["f16", "f32", "f64"] + [
        f"{kind}{bits}" for kind in "iu" for bits in (8, 16, 32, 64)
    ]
    compared = wrong = 0
    for name in names:
        dtype = np.dtype(f"{name[0]}{int(name[1:]) // 8}")
        is_float = dtype.kind == "f"
        x, y = (float_pairs if is_float else integer_pairs)(random, dtype)
        for function, theirs in (
            FLOAT_FUNCTIONS if is_float else INTEGER_FUNCTIONS
        ).items():
            count = differences(function, name, theirs, x, y)
            if count:
                print(
                    f"{function} {name}: {count} results differ from NumPy's",
                    file=sys.stderr,
                )
            compared, wrong = compared + x.size, wrong + count
    if not differences(
        "fmod", "f32", np.remainder, *float_pairs(random, np.dtype("f4"))
    ):
        sys.exit("the comparison cannot tell fmod from a floored remainder")
    print(f"{compared} cases against NumPy {np.__version__}: {wrong} differences")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
