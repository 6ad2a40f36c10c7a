//! The ufuncs' types.

use crate::{docstring, dtype, list, python_name, tuple, typed_arguments};
use devmath::catalog::Function;

const HEAD: &str = r#"# mypy: disable-error-code="misc,override,overload-overlap"
from typing import Any, Protocol, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

_Float = TypeVar("_Float", bound=np.floating[Any])
_Integer = TypeVar("_Integer", bound=np.integer[Any])
_Number = TypeVar("_Number", bound=np.floating[Any] | np.integer[Any])

class _Array(Protocol):
    def __array__(self) -> Any: ...

class _Container(Protocol):
    @property
    def __array_ufunc__(self) -> Any: ...

_Values: TypeAlias = _Array | _Container | float | list[Any] | tuple[Any, ...] | range
"#;

pub fn module() -> String {
    crate::module(HEAD, class)
}

/// NumPy's own stubs also give each kind of ufunc a subclass that does not exist.
fn class(function: &'static Function) -> String {
    let name = python_name(function);
    let anything = list(function.argument_names, |name| format!("{name}: _Values"));
    let anything = format!("{anything}, /, *outputs: Any, **options: Any) -> Any");
    let calls = Vec::from_iter(of_arrays(function).into_iter().chain([anything]));
    let decorator = if calls.len() > 1 { "    @overload\n" } else { "" };
    let calls = calls.iter().map(|call| format!("{decorator}    def __call__(self, {call}: ...\n"));
    let doc = docstring(function);
    format!("class _{name}(np.ufunc):\n{doc}{}\n{name}: _{name}\n\n", String::from_iter(calls))
}

/// The call on arrays that keeps their type, if an argument has the function's.
fn of_arrays(function: &'static Function) -> Option<String> {
    let signatures = function.signatures;
    let has = |is_float: bool| signatures.iter().any(|it| it.ty.is_float() == is_float);
    let (variable, number) = match (has(true), has(false)) {
        _ if signatures.len() == 1 => (format!("np.{}", dtype(signatures[0].ty)), "float"),
        (true, false) => ("_Float".into(), "float"),
        (true, true) => ("_Number".into(), "int"),
        (false, _) => ("_Integer".into(), "int"),
    };
    let is_own = |at: &usize| signatures.iter().all(|it| it.arguments[*at] == it.ty);
    let first = (0..function.argument_names.len()).find(is_own)?;
    let parameters = list(typed_arguments(function).enumerate(), |(at, (name, _))| match at {
        _ if at == first => format!("{name}: NDArray[{variable}]"),
        _ if is_own(&at) => format!("{name}: NDArray[{variable}] | {number}"),
        _ => format!("{name}: NDArray[np.integer[Any]] | int"),
    });
    let results = signatures[0].results.iter().enumerate().map(|(at, &ty)| {
        let is_own = signatures.iter().all(|it| it.results[at] == it.ty);
        format!("NDArray[{}]", if is_own { variable.clone() } else { format!("np.{}", dtype(ty)) })
    });
    Some(format!("{parameters}, /) -> {}", tuple(results)))
}
