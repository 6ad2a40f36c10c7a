"""Only mypy reads this. It also fails if an `ignore` is not needed."""

from typing import assert_type

import devmath
import devmath.torch
import numpy as np
import torch
from numpy.typing import NDArray


def check(x: NDArray[np.float32], n: NDArray[np.int64], tensor: torch.Tensor) -> np.ufunc:
    assert_type(devmath.exp(x), NDArray[np.float32])
    assert_type(devmath.pow(x, 2.0), NDArray[np.float32])
    assert_type(devmath.ldexp(x, n), NDArray[np.float32])
    assert_type(devmath.mod_floor(n, 7), NDArray[np.int64])
    assert_type(devmath.isnan(x), NDArray[np.bool])
    assert_type(devmath.remquo(x, x), tuple[NDArray[np.float32], NDArray[np.int32]])
    assert_type(devmath.torch.sincos(tensor), tuple[torch.Tensor, torch.Tensor])
    devmath.exp(tensor, out=tensor)
    devmath.exp("1")  # type: ignore[call-overload]
    devmath.pow(x)  # type: ignore[call-overload]
    devmath.torch.ldexp(tensor, 0.5)  # type: ignore[arg-type]
    return devmath.exp
