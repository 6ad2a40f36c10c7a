"""An ordinary Numba kernel. Prints its PTX, and needs no GPU."""

import math

from numba import cuda, types


def wave(x, y, out):
    index = cuda.grid(1)
    out[index] = math.exp(math.sin(math.fmod(x[index], y[index])))


if __name__ == "__main__":
    print(cuda.compile_ptx(wave, (types.CPointer(types.float32),) * 3, cc=(9, 0))[0])
