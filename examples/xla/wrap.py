"""Links devmath into the LLVM IR that XLA makes for a CPU, and runs the kernel.

Usage: python wrap.py ARTIFACT_DIRECTORY OUTPUT_DIRECTORY

It leaves the IR in wrap.ll, and the rows x, y and the result in results.f32.
"""

import ctypes
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import jax
import numpy as np


def wrap(x, y):
    # lax.rem truncates the quotient, as C's fmod does. JAX's % floors it.
    return jax.numpy.tanh(jax.lax.rem(x, y))


def compile_with_xla(x, y, output: Path):
    """XLA's own result, and its kernel's IR from before it puts in its own math."""
    with tempfile.TemporaryDirectory() as dump:
        own = jax.jit(wrap).lower(x, y).compile({"xla_dump_to": dump})
        [module] = Path(dump).glob("*.ir-no-opt.ll")
        (output / "wrap.ll").write_text(module.read_text())
    return np.asarray(own(x, y))


def call(kernel, *arrays) -> None:
    """Fills in an XLA_CPU_KernelCallFrame for one workgroup."""
    buffers = np.array([(each.ctypes.data, each.nbytes) for each in arrays], np.uint64)
    groups, group = np.ones(3, np.uint64), np.zeros(3, np.uint64)
    fields = [groups.ctypes.data, group.ctypes.data, len(arrays), buffers.ctypes.data]
    kernel((ctypes.c_uint64 * 4)(*fields))


def main(artifacts: Path, output: Path) -> None:
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 1024)).astype(np.float32)
    x = np.ldexp(x, random.integers(0, 100, 1024))
    own = compile_with_xla(x, y, output)

    # --reproducible replaces xla.tanh, which XLA would have defined.
    link = [str(artifacts.parent / "devmath-link"), "wrap.ll", "--reproducible"]
    link += ["--target", platform.machine(), "-o", "wrap.o"]
    subprocess.run(link, cwd=output, check=True)
    subprocess.run(["cc", "-shared", "wrap.o", "-o", "wrap.so"], cwd=output, check=True)
    linked = np.empty_like(x)
    call(ctypes.CDLL(output / "wrap.so").remainder_tanh_fusion, x, y, linked)
    np.stack([x, y, linked]).tofile(output / "results.f32")

    truth = np.tanh(np.fmod(x, y).astype(np.float64))
    for name, result in [("XLA", own), ("devmath", linked)]:
        errors = np.abs(result - truth) / np.spacing(np.abs(truth).astype(np.float32))
        print(f"{name}: at most {errors.max():.2f} ULP off")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
