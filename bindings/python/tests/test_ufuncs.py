"""The functions as NumPy's ufuncs."""

import functools
import itertools
import math
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dask.array
import devmath
import ml_dtypes
import numpy as np
import pandas
import pytest
import xarray
from devmath import _core
from devmath._numpy import UFUNCS
from devmath._promotion import Kind, resolve
from devmath._rows import FUNCTIONS
from support import (
    Values,
    assert_same,
    each_function,
    expected,
    generator,
    inputs,
    is_reproducible,
    signature_of,
)

DTYPES = [np.dtype(code) for code in "?bBhHiIlLqQefd"] + [np.dtype(ml_dtypes.bfloat16)]


@pytest.fixture(params=["widest", "avx2"])
def simd(request: pytest.FixtureRequest) -> Iterator[None]:
    _core.allow_avx512(request.param == "widest")
    yield
    _core.allow_avx512(True)


def test_known_values() -> None:
    assert devmath.remquo(np.float32(1e10), 3) == (1.0, 85)
    assert devmath.mod_floor(-7, 2) == 1
    assert devmath.exp(1.0) == math.e
    assert devmath.fma(2.0, 3.0, 4.0) == 10.0
    assert devmath.half_exp(np.float32(0)) == 1.0
    assert devmath.not_([0.0, 2.0]).tolist() == [True, False]
    assert devmath.nan(np.uint32(5)).view("uint32") == 0x7FC00005


@pytest.mark.parametrize(
    ("name", "theirs", "ulp"),
    [
        ("exp", np.exp, 4),
        ("log", np.log, 4),
        ("pow", np.power, 4),
        ("fmod", np.fmod, 0),
        ("mod_floor", np.mod, 0),
        ("ldexp", np.ldexp, 0),
        ("subtract", np.subtract, 0),
    ],
)
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_values_are_near_numpys(name: str, theirs: np.ufunc, ulp: int, dtype: str) -> None:
    arguments = inputs(signature_of(name, dtype))
    with np.errstate(all="ignore"):
        ours, wanted = UFUNCS[name](*arguments), theirs(*arguments)
        is_near = abs(ours - wanted) <= ulp * abs(np.spacing(wanted))
    assert (is_near | (ours == wanted) | (np.isnan(ours) & np.isnan(wanted))).all()


@each_function
@pytest.mark.usefixtures("simd")
def test_every_layout_has_the_same_bits(name: str) -> None:
    ufunc = UFUNCS[name]
    assert isinstance(ufunc, np.ufunc) and getattr(devmath, FUNCTIONS[name].python_name) is ufunc
    for signature in filter(is_reproducible, FUNCTIONS[name].signatures):
        arguments = inputs(signature, 700)
        wanted = expected(signature, arguments)
        assert tuple(it.dtype.name for it in wanted) == signature.results
        for step in 2, 3, -1:
            strided = [np.repeat(it, abs(step))[::step] for it in arguments]
            ordered = tuple(it[:: np.sign(step)] for it in wanted)
            assert_same(expected(signature, strided), ordered, (signature, step))
        for index in range(8):
            singles = expected(signature, [it[index] for it in arguments])
            assert_same(singles, tuple(it[index] for it in wanted), signature)
            for at in range(ufunc.nin):
                with_one, repeated = list(arguments), list(arguments)
                with_one[at] = np.broadcast_to(arguments[at][index], 700)
                repeated[at] = with_one[at].copy()
                assert_same(expected(signature, with_one), expected(signature, repeated), signature)


@each_function
def test_outputs_may_be_strided_or_the_arguments(name: str) -> None:
    for signature in FUNCTIONS[name].signatures:
        ufunc = functools.partial(UFUNCS[name], signature=signature.arguments + signature.results)
        arguments = inputs(signature, 700)
        wanted = expected(signature, arguments)
        wide = [np.zeros(1400, it.dtype) for it in wanted]
        ufunc(*arguments, out=tuple(it[::2] for it in wide))
        assert_same(tuple(it[::2] for it in wide), wanted, signature)
        assert not any(it[1::2].view(f"u{it.itemsize}").any() for it in wide)
        for at, result in itertools.product(range(len(arguments)), range(len(wanted))):
            if arguments[at].dtype == wanted[result].dtype:
                copies, out = [it.copy() for it in arguments], [None] * len(wanted)
                out[result] = copies[at]  # type: ignore[call-overload]
                assert_same(ufunc(*copies, out=tuple(out)), wanted, signature)


@pytest.mark.parametrize("shift", [-300, -3, -1, 1, 3, 300])
def test_partly_overlapping_operands(shift: int) -> None:
    x = generator().uniform(-5, 5, 2000)
    wanted = devmath.exp(x[400:1600])
    assert_same(devmath.exp(x[400:1600], out=x[400 + shift : 1600 + shift]), wanted)


def test_broadcasting_where_and_casting() -> None:
    x, y = np.arange(1.0, 601.0).reshape(600, 1), np.array([2, 7, 11], "float32")
    assert_same(devmath.fmod(x, y), np.fmod(x, y))
    ours, theirs = np.full((2, 600, 3), -1, "float32")
    devmath.fmod(x, y, out=ours, where=x % 5 < 2)
    np.fmod(x, y, out=theirs, where=x % 5 < 2)
    assert_same(ours, theirs)
    assert_same(devmath.exp(x, dtype="float32"), devmath.exp(x.astype("float32")))
    assert_same(devmath.exp(x.astype(">f8")), devmath.exp(x))
    misaligned = np.frombuffer(b"\0" + x.tobytes(), offset=1)
    assert_same(devmath.exp(misaligned), devmath.exp(x[:, 0]))
    assert devmath.exp(np.empty((0, 3))).shape == (0, 3)


@pytest.mark.parametrize("step", [1, 2, -1])
def test_reductions_go_in_order(step: int) -> None:
    x = generator().uniform(1, 9, (700, 300)).astype("float32")[::step]
    for axis in 0, 1:
        assert_same(
            devmath.subtract.reduce(x, axis), np.subtract.accumulate(x, axis).take(-1, axis)
        )
        assert_same(devmath.subtract.accumulate(x, axis), np.subtract.accumulate(x, axis))
    assert_same(devmath.mod_floor.outer(x[0], x[1]), np.mod.outer(x[0], x[1]))
    assert_same(devmath.fmod.reduceat(x[0], [0, 100]), np.fmod.reduceat(x[0], [0, 100]))
    repeated = np.broadcast_to(np.int64(3), 100)
    assert devmath.div_floor.reduce(repeated[:70], initial=2**62) == 0
    assert devmath.div_floor.reduce(repeated[:5], initial=2**62) == 2**62 // 3**5
    counts = np.zeros(3)
    devmath.add.at(counts, [0, 0, 2], 1)
    assert counts.tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("exp", np.exp), ("pow", np.hypot), ("mod_floor", np.mod), ("ldexp", np.ldexp)],
)
def test_promotion_is_numpys(name: str, theirs: np.ufunc) -> None:
    def outcome(ufunc: np.ufunc, arguments: tuple[Any, ...]) -> Any:
        try:
            return ufunc(*arguments).dtype
        except TypeError:
            return None

    values: list[Any] = [*(np.ones(2, dtype) for dtype in DTYPES), np.float32(1), True, 1, 1.0]
    for arguments in itertools.product(values, repeat=theirs.nin):
        ours = outcome(UFUNCS[name], arguments)
        kinds: tuple[Kind, ...] = tuple(
            type(it) if type(it) in (int, float) else np.asarray(it).dtype.name for it in arguments
        )
        # ml_dtypes has a loop for this one pair, which NumPy's own floats refuse.
        if (name, kinds) != ("ldexp", ("bfloat16", "uint64")):
            assert ours == outcome(theirs, arguments), kinds
        if ours is not None:
            assert resolve(name, kinds).results[0] == ours.name, kinds


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["a", 1.0], {}),
        ([1j, 1.0], {}),
        ([np.ones(2), np.ones(3)], {}),
        ([np.ones(2)], {}),
        ([np.ones(2), 1.0], {"out": np.ones(3)}),
        ([np.ones(2), 1.0], {"out": np.ones(2, int)}),
        ([np.ones(2), 1.0], {"out": [0, 0]}),
        ([np.ones(2), 1.0], {"unknown": 1}),
        ([np.ones(2, "int8"), 1000], {}),
    ],
)
def test_errors_are_numpys(arguments: list[Any], options: dict[str, Any]) -> None:
    with pytest.raises(Exception) as theirs:
        np.mod(*arguments, **options)
    with pytest.raises(theirs.type):
        devmath.mod_floor(*arguments, **options)


@pytest.mark.parametrize("count", [3, 5000])
def test_wide_integers_must_fit(count: int) -> None:
    x, n = np.full(count, -1.0), np.arange(count) + 2**31 - count
    assert_same(devmath.pown(x, n), devmath.pown(x, n.astype("int32")))
    with pytest.raises(OverflowError, match="32 bits"):
        devmath.pown(x, n + 1)


@each_function
def test_no_input_warns(name: str) -> None:
    for signature in FUNCTIONS[name].signatures:
        arguments = inputs(signature)
        with np.errstate(all="raise"):
            expected(signature, arguments)


def test_numpys_casts_still_warn() -> None:
    x = np.zeros(100_000)
    x[0] = 100
    with pytest.warns(RuntimeWarning, match="overflow"):
        devmath.exp(x, out=np.empty(x.size, "float32"))


def test_other_threads_run_meanwhile() -> None:
    """With this interval, the main thread runs only when the other gives up the GIL."""
    x, out = np.ones(5_000_000), np.zeros(5_000_000)
    seen, interval = False, sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        for _ in range(100):
            out[:] = 0
            (worker := threading.Thread(target=devmath.lgamma, args=(x * 9, out))).start()
            while out[0] == 0:
                time.sleep(0.0001)
            seen = out[-1] == 0
            worker.join()
            if seen:
                break
    finally:
        sys.setswitchinterval(interval)
    assert seen


def test_containers_use_our_functions() -> None:
    x: Values = generator().uniform(0.1, 9, 1000).astype("float32")
    array = devmath.exp(xarray.DataArray(x, dims="time"))
    assert array.dims == ("time",)
    assert_same(array.values, devmath.exp(x))
    # pandas would take a ufunc named "pow" for its own operator.
    assert_same(devmath.pow(pandas.Series(x), 1.7).to_numpy(), devmath.pow(x, 1.7))
    assert_same(devmath.log(dask.array.from_array(x, 300)).compute(), devmath.log(x))
    assert np.ma.getmaskarray(devmath.log(np.ma.masked_less(x, 1))).tolist() == (x < 1).tolist()


def test_a_ufunc_is_pickled_by_name() -> None:
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(0.0))"
    output = subprocess.check_output(
        [sys.executable, "-c", program], input=pickle.dumps(devmath.exp)
    )
    assert output == b"1.0\n"


@each_function
def test_docstrings_hold_the_catalogs_text(name: str) -> None:
    text = UFUNCS[name].__doc__ or ""
    assert "Accuracy: " in text and "assert" not in text and "[`" not in text
    assert all(it.dtype in text for it in FUNCTIONS[name].signatures)


def test_the_header_compiles(tmp_path: Path) -> None:
    source = '#include "devmath.h"\nint main(void) { return (int)devmath_fmod_f32(1e20f, 3); }'
    command = ["cc", "-xc", "-", "-I", devmath.get_include(), "-lm", "-o", str(tmp_path / "main")]
    subprocess.run(command, input=source, text=True, check=True)
    assert subprocess.run(tmp_path / "main", check=False).returncode == 2
