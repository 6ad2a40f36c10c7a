"""Compiles a Triton kernel that calls devmath, ahead of time and without a GPU.

Usage: python remquo.py ARTIFACT_DIRECTORY OUTPUT_DIRECTORY
"""

import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language import core

POINTERS = Path(__file__).with_name("pointers.ll")


@core.extern
def remquo(x, y, quotient, _semantic=None):
    types = (tl.float32, tl.float32, tl.int64)
    symbols = {types: ("devmath_remquo_at", tl.float32)}
    return core.extern_elementwise(
        "", "", [x, y, quotient], symbols, is_pure=False, _semantic=_semantic
    )


@triton.jit
def remquo_example(x, y, remainder, quotient, count):
    # A call has no mask, so the lanes past the end repeat the last element.
    index = tl.minimum(tl.program_id(0) * 128 + tl.arange(0, 128), count - 1)
    address = (quotient + index).to(tl.int64)
    tl.store(remainder + index, remquo(tl.load(x + index), tl.load(y + index), address))


def main(artifacts: Path, output: Path) -> None:
    pointers = {"x": "*fp32", "y": "*fp32", "remainder": "*fp32", "quotient": "*i32"}
    source = ASTSource(remquo_example, signature={**pointers, "count": "i32"})
    for target, library, stage, name in [
        (GPUTarget("cuda", 90, 32), "devmath-nvptx64.bc", "ptx", "remquo.ptx"),
        (GPUTarget("hip", "gfx90a", 64), "devmath-amdgcn.bc", "amdgcn", "remquo.s"),
    ]:
        # On AMD, Triton links a library only if its key is part of a symbol's name.
        libraries = {"remquo": str(POINTERS), "devmath": str(artifacts / library)}
        options = {
            "extern_libs": libraries,
            "num_warps": 128 // target.warp_size,
            "ptx_version": 87,  # for drivers from CUDA 12.8
            "enable_fp_fusion": True,  # devmath's bits do not depend on it
        }
        kernel = triton.compile(source, target=target, options=options)
        (output / name).write_text(kernel.asm[stage])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
