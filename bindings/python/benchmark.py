"""Times the installed package beside NumPy, or on a GPU beside a copy, and prints Markdown.

python benchmark.py cpu            # with the widest SIMD
python benchmark.py cpu --avx2     # both held to AVX2
python benchmark.py gpu            # needs PyTorch
"""

import argparse
import functools
import itertools
import math
import multiprocessing
import os
import statistics
import timeit
from collections.abc import Callable, Iterable, Sequence
from time import process_time
from typing import Any

#: Every approximation of OpenCL that NumPy has too, by devmath's name.
APPROXIMATIONS = {
    **{name: name for name in "exp exp2 expm1 log log2 log10 log1p".split()},
    **{name: name for name in "sin cos tan sinh cosh tanh cbrt hypot".split()},
    **{f"a{name}": f"arc{name}" for name in "sin cos tan tan2 sinh cosh tanh".split()},
    "pow": "power",
}
REMAINDERS = {"fmod": "fmod", "mod_floor": "mod", "div_mod_floor": "divmod"}
FLOATS, INTEGERS = ("float32", "float64"), ("int32", "int64")
#: A label, the functions, their types, and whether the second argument is one number.
GROUPS = [
    ("Approximations", APPROXIMATIONS, FLOATS, False),
    ("Remainders", REMAINDERS, FLOATS, False),
    ("Remainders by a constant", REMAINDERS, FLOATS, True),
    ("`mod_floor`", {"mod_floor": "mod"}, INTEGERS, False),
    ("`mod_floor` by a constant", {"mod_floor": "mod"}, INTEGERS, True),
]
ON_GPU = "exp log sin tanh gelu sigmoid silu erf pow mod_floor remquo".split()


def arguments(name: str, dtype: str, count: int) -> list[Any]:
    """Uniform values in the catalog's everyday ranges."""
    import numpy as np
    from devmath._rows import FUNCTIONS

    random = np.random.default_rng(0)
    ranges = FUNCTIONS[name].everyday
    if "int" in dtype:
        ranges = (-1000, 1000), (1, 100)
    return [random.uniform(low, high, count).astype(dtype) for low, high in ranges]


def seconds(functions: Sequence[Callable[..., Any]], values: Sequence[Any]) -> list[float]:
    """The least processor time of each function's call. They take turns, to share any noise."""
    names = {f"x{index}": value for index, value in enumerate(values)}
    call = f"f({', '.join(names)})"
    timers = [
        timeit.Timer(call, timer=process_time, globals={"f": it, **names}) for it in functions
    ]
    calls, rounds = (1, 3) if values[0].size > 10**6 else (200_000 // (values[0].size + 100), 9)
    times = [[timer.timeit(calls) / calls for timer in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def ratios(case: tuple[str, str, str, bool], sizes: Sequence[int]) -> list[float]:
    """NumPy's time over devmath's for each size: contiguous, and on every second element."""
    import devmath
    import numpy as np

    name, peer, dtype, is_by_constant = case
    found, longest = [], arguments(name, dtype, 2 * max(sizes))
    for size, step in itertools.product(sizes, [1, 2]):
        values = [it[: step * size : step] for it in longest]
        if is_by_constant:
            values[1] = 7 if "int" in dtype else 6.2
        ours, theirs = seconds([getattr(devmath, name), getattr(np, peer)], values)
        found.append(theirs / ours)
    return found


def on_cpu(options: argparse.Namespace) -> None:
    # NumPy reads this as it is imported, so no import comes earlier.
    if options.avx2:
        os.environ["NPY_DISABLE_CPU_FEATURES"] = "X86_V4 AVX512_ICL AVX512_SPR"
    import numpy as np
    from devmath import _core

    def show(label: str, values: Iterable[float]) -> None:
        print(f"| {label} | " + " | ".join(f"{it:.2f}" for it in values) + " |", flush=True)

    np.seterr(all="ignore")
    _core.allow_avx512(not options.avx2)
    theirs = np.lib.introspect.opt_func_info("^exp$", "float32")["exp"]["ff"]["current"]
    print(f"devmath with {_core.simd()}, NumPy {np.__version__} with {theirs}\n")
    print("| |" + "".join(f" {size:,} | strided |" for size in options.sizes))
    print("|---" * (1 + 2 * len(options.sizes)) + "|")
    with multiprocessing.get_context("fork").Pool(options.jobs) as pool:
        for label, names, dtypes, is_by_constant in GROUPS:
            for dtype in dtypes:
                cases = [(name, peer, dtype, is_by_constant) for name, peer in names.items()]
                rows = pool.map(functools.partial(ratios, sizes=options.sizes), cases, 1)
                for name, row in zip(names, rows if options.verbose else []):
                    show(f"`{name}` {dtype}", row)
                show(f"{label}, {dtype}", map(statistics.geometric_mean, zip(*rows)))
                if names is APPROXIMATIONS:
                    show("The least of those", map(min, zip(*rows)))


def on_gpu() -> None:
    import devmath
    import torch

    def time(function: Callable[..., Any], *values: Any) -> float:
        def once() -> float:
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            function(*values)
            start.record()
            for _ in range(10):
                function(*values)
            end.record()
            end.synchronize()
            return float(start.elapsed_time(end)) / 10_000

        return statistics.median(once() for _ in range(5))

    dtypes = "bfloat16", "float16", "float32", "float64"
    source = torch.rand(2**28, device="cuda")
    copy = 2 * source.nbytes / time(torch.empty_like(source).copy_, source)
    print(f"{torch.cuda.get_device_name()} copies {copy / 1e9:.0f} GB/s\n")
    print("| Share of that, on 1 GiB | " + " | ".join(dtypes) + " |\n" + "|---" * 5 + "|")
    for name in ON_GPU:
        shares, function = [], getattr(devmath, name)
        samples = [torch.from_numpy(it).cuda() for it in arguments(name, "float64", 2**20)]
        for dtype in (getattr(torch, it) for it in dtypes):
            values = [it.to(dtype).repeat(2**10 // dtype.itemsize) for it in samples]
            results = function(*values)
            tensors = [*values, *(results if function.nout > 1 else [results])]
            shares.append(math.fsum(it.nbytes for it in tensors) / time(function, *values) / copy)
        print(f"| `{name}` | " + " | ".join(f"{it:.0%}" for it in shares) + " |", flush=True)
    ours, theirs = (time(function, source[:1024]) for function in (devmath.exp, torch.exp))
    print(f"\nA small call takes {ours * 1e6:.0f} µs, and PyTorch's own {theirs * 1e6:.0f} µs")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=["cpu", "gpu"])
    parser.add_argument("--avx2", action="store_true", help="keep both from AVX-512")
    parser.add_argument("--verbose", action="store_true", help="also print each function")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 10_000, 10_000_000])
    parser.add_argument("--jobs", type=int, default=1, help="how many functions to time at once")
    options = parser.parse_args()
    on_gpu() if options.device == "gpu" else on_cpu(options)
