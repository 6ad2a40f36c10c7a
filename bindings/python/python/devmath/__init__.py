"""Math functions with the same bits on every device.

Each function is a NumPy ufunc, and also takes CuPy's arrays and PyTorch's tensors. `devmath.torch`
has them for `torch.compile`, and `devmath.triton` and `devmath.numba` for use inside kernels.
"""

from . import _core
from ._files import get_include as get_include
from ._files import get_libdevice as get_libdevice
from ._files import use_in_numba as use_in_numba
from ._files import use_in_triton as use_in_triton
from ._files import use_in_xla as use_in_xla
from ._ufuncs import *

__version__ = _core.VERSION
