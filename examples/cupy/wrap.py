"""devmath.h in CuPy, which compiles it with NVRTC.

host export vendor remquo
python wrap.py vendor
"""

import sys
from pathlib import Path

import cupy  # type: ignore[import-untyped]
from cupy.cuda import nvrtc  # type: ignore[import-untyped]

KERNEL = """
extern "C" __global__ void wrap(float *degrees, int *turns) {
    unsigned i = threadIdx.x;
    degrees[i] = devmath_remquo_f32(degrees[i], 360.0f, &turns[i]);
}
"""

source = (Path(sys.argv[1]) / "devmath.h").read_text() + KERNEL
if not cupy.cuda.is_available():
    program = nvrtc.createProgram(source, "wrap.cu", [], [])
    nvrtc.compileProgram(program, ["-ftz=true"])
    print("compiled, but not run on a GPU", file=sys.stderr)
    sys.exit(2)

degrees = cupy.array([1e30], dtype=cupy.float32)
turns = cupy.empty(1, dtype=cupy.int32)
cupy.RawKernel(source, "wrap")((1,), (1,), (degrees, turns))
print(f"{degrees.item():g} {turns.item()}")
