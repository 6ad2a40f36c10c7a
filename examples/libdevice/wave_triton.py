"""An ordinary Triton kernel. Prints its PTX, and needs no GPU."""

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language.extra import libdevice


@triton.jit
def wave(x, y, out):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    phase = libdevice.fmod(tl.load(x + index), tl.load(y + index))
    tl.store(out + index, libdevice.exp(libdevice.sin(phase)))


if __name__ == "__main__":
    source = ASTSource(wave, signature={"x": "*fp32", "y": "*fp32", "out": "*fp32"})
    print(triton.compile(source, target=GPUTarget("cuda", 90, 32)).asm["ptx"])
