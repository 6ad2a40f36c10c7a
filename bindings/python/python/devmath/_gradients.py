"""Gradients from the catalog's formulas, with devmath's own arithmetic and sums in a fixed order."""

import ast
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor

from ._catalog import Signature, is_float
from ._numpy import UFUNCS
from ._operators import apply
from ._rows import FUNCTIONS

_ARITHMETIC = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}


Call: TypeAlias = Callable[..., Any]


class Derivatives:
    """The derivatives at one call's arguments. `call` computes a function by its name."""

    def __init__(self, call: Call, signature: Signature, arguments: Sequence[Any]) -> None:
        self.call, self.signature, self.arguments = call, signature, arguments
        rows = FUNCTIONS[signature.name].derivatives
        if not rows:
            raise NotImplementedError(f"devmath has no derivative of {signature.name}")
        #: The formula of each float result by each float argument, both by position.
        self.formulas = {
            (result, argument): formula
            for result, row in zip(_floats(signature.results), rows)
            for argument, formula in zip(_floats(signature.arguments), row)
        }
        self.evaluator = _Evaluator(call, signature, arguments)

    def backward(self, incoming: Sequence[Tensor], are_needed: Sequence[bool]) -> list[Any]:
        """The gradient of each argument, from those of the results."""
        gradients: list[Any] = [None] * len(self.arguments)
        for at in filter(are_needed.__getitem__, _floats(self.signature.arguments)):
            results = _floats(self.signature.results)
            total = self._weighted([(incoming[it], self.formulas[it, at]) for it in results])
            total = _sum_to_shape(self.call, total, self.arguments[at].shape)
            gradients[at] = total.to(self.arguments[at])
        return gradients

    def forward(self, tangents: Sequence[Tensor | None], shape: Sequence[int]) -> list[Any]:
        """The tangent of each result, of this `shape`, from those of the arguments."""
        outgoing: list[Any] = [None] * len(self.signature.results)
        given = [at for at in _floats(self.signature.arguments) if tangents[at] is not None]
        for result in _floats(self.signature.results):
            total = self._weighted([(tangents[at], self.formulas[result, at]) for at in given])
            outgoing[result] = total.expand(shape).to(getattr(torch, self.signature.dtype))
        return outgoing

    def _weighted(self, terms: Sequence[tuple[Any, str]]) -> Any:
        real, evaluate = self.evaluator.real, self.evaluator.evaluate
        products = [self.call("multiply", real(weight), evaluate(it)) for weight, it in terms]
        return functools.reduce(functools.partial(self.call, "add"), products)


def _floats(dtypes: Sequence[str]) -> list[int]:
    return [at for at, dtype in enumerate(dtypes) if is_float(dtype)]


class _Evaluator:
    """Evaluates formulas on one call's arguments. A part without a tensor is a Python number."""

    def __init__(self, call: Call, signature: Signature, arguments: Sequence[Any]) -> None:
        self.call, self.name = call, signature.name
        devices = [value.device for value in arguments if isinstance(value, Tensor)]
        self.device = next((it for it in devices if it.type != "cpu"), devices[0])
        # The 16-bit types round only once, at the end.
        self.dtype = torch.float64 if signature.dtype == "float64" else torch.float32
        self.known: dict[str, Any] = {"pi": math.pi}
        for name, value, dtype in zip(
            FUNCTIONS[self.name].arguments, arguments, signature.arguments
        ):
            if is_float(dtype):
                self.known[name] = self.real(value)
            else:
                self.known[name] = value.int() if isinstance(value, Tensor) else value

    def real(self, value: Any) -> Tensor:
        if isinstance(value, Tensor):
            return value.to(self.device, self.dtype)
        return torch.full((), value, dtype=self.dtype, device=self.device)

    def evaluate(self, formula: str) -> Any:
        return self._value(ast.parse(formula, mode="eval").body)

    def _value(self, node: ast.expr) -> Any:
        if (text := ast.unparse(node)) not in self.known:
            self.known[text] = self._compute(node)
        return self.known[text]

    def _compute(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.NamedExpr(ast.Name(name), value):
                return self.known.setdefault(name, self._value(value))
            case ast.Subscript(results, ast.Constant(index)):
                return self._value(results)[index]
            case ast.UnaryOp(ast.USub(), operand):
                # Triton may compile PyTorch's own negation to 0 - a, which has no -0.
                a = self._value(operand)
                return -a if _is_integer(a) else self._apply("negation", a)
            case ast.BinOp(left, operator, right):
                a, b = self._value(left), self._value(right)
                if isinstance(operator, (ast.Add, ast.Sub)) and _is_integer(a) and _is_integer(b):
                    return a + b if isinstance(operator, ast.Add) else a - b
                return self._apply(_ARITHMETIC[type(operator)], a, b)
            case ast.Call(ast.Name(name), arguments):
                return self._apply(self.name if name == "f" else name, *map(self._value, arguments))
        raise SyntaxError(f"the derivative of {self.name} cannot have {ast.unparse(node)}")

    def _apply(self, name: str, *values: Any) -> Any:
        if name == "real":
            return self.real(*values)
        if name == "where":
            return torch.where(values[0], *map(self.real, values[1:]))
        if any(isinstance(value, Tensor) for value in values):
            return self.call(name, *values)
        return float(UFUNCS[name](*map(float, values)))


def _is_integer(value: Any) -> bool:
    return not value.is_floating_point() if isinstance(value, Tensor) else type(value) is not float


def _sum_to_shape(call: Call, values: Tensor, shape: Sequence[int]) -> Any:
    """Undoes a broadcast. Each step adds the second half of the terms to the first."""
    if values.shape == tuple(shape):
        return values
    if any(isinstance(size, torch.SymInt) for size in values.shape):
        return _sum_of_any_size(values, shape)
    kept = (1,) * (values.ndim - len(shape)) + tuple(shape)
    summed = [axis for axis, size in enumerate(kept) if size != values.shape[axis]]
    count = math.prod(values.shape[axis] for axis in summed)
    if count == 0:
        return values.new_zeros(shape)
    terms = values.movedim(summed, list(range(len(summed)))).reshape(count, *shape)
    while (count := len(terms)) > 1:
        half = count // 2
        sums = call("add", terms[:half], terms[half : 2 * half])
        terms = torch.cat([sums, terms[-1:]]) if count % 2 else sums
    return terms[0]


@torch.library.custom_op("devmath::sum_to_shape", mutates_args=())
def _sum_of_any_size(values: Tensor, shape: Sequence[int]) -> Tensor:
    """Hides the steps from `torch.compile`, which would compile again for each count of them."""
    return values.new_empty(shape).copy_(_sum_to_shape(apply, values, shape))


_sum_of_any_size.register_fake(lambda values, shape: values.new_empty(shape))
