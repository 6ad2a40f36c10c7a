"""Between NumPy and PyTorch, which do not share bfloat16."""

import numpy as np
import torch
from support import Values


def as_tensor(array: Values) -> torch.Tensor:
    words = torch.from_numpy(array.view(f"i{array.itemsize}"))
    return words.view(getattr(torch, array.dtype.name))


def as_array(tensor: torch.Tensor) -> Values:
    words = tensor.detach().cpu().view(getattr(torch, f"int{8 * tensor.element_size()}"))
    return words.numpy().view(np.dtype(str(tensor.dtype).removeprefix("torch.")))
