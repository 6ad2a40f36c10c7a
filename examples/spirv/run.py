"""Has the first OpenCL device link a kernel, runs it, and compares it with exact arithmetic.

Usage: python run.py remquo.cl devmath.spv
   or: python run.py remquo.spv   (as `build` makes it)
"""

import math
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

COUNT = 4096


def main(parts: list[Path]) -> None:
    bits = np.random.default_rng(0).integers(1, 0x7F800000, (2, COUNT), dtype=np.uint32)
    x, y = bits.view(np.float32)
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    sources = [p.read_bytes() if p.suffix == ".spv" else p.read_text() for p in parts]
    compiled = [cl.Program(context, source).compile() for source in sources]
    program = cl.link_program(context, compiled)
    columns: list[np.ndarray] = [x, y, np.zeros_like(x), np.zeros(COUNT, np.int32)]
    arrays = [cl_array.to_device(queue, column) for column in columns]
    buffers = [array.data for array in arrays]
    program.remquo_example(queue, (COUNT,), None, *buffers, np.uint32(COUNT))

    for a, b, remainder, quotient in zip(*(array.get().tolist() for array in arrays)):
        expected = (math.remainder(a, b), round(Fraction(a) / Fraction(b)) % 128)
        if (remainder, quotient) != expected:
            sys.exit(f"remquo({a}, {b}) gave {(remainder, quotient)}, not {expected}")
    print(f"{COUNT} exact results on {context.devices[0].name}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
