"""Every function inside Numba's `njit` and `cuda.jit`.

These are the ufuncs of `devmath` itself. Importing this module teaches Numba to compile them.
"""

from . import _numba  # noqa: F401
from ._ufuncs import *
