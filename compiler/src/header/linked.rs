//! The declarations of the compiled library's functions.

use super::signature::{arguments, parameters};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};

/// Declares `implementation` for a program that links the library, and otherwise has its `definition`.
pub fn or_defined(instance: Instance, implementation: &str, definition: &str) -> String {
    let (signature, names) = (instance.signature, instance.function.argument_names);
    let (result, symbol) = (signature.results[0].c_name(), instance.symbol(implementation));
    let parameters = parameters(signature, names, |ty| ty.c_name());
    let declaration = if signature.has_vector_form() && implementation == DEFAULT_IMPLEMENTATION {
        let arguments = arguments(signature, names);
        format!("DVM_VECTOR({result}, {symbol}, ({parameters}), ({arguments}), {})", names[0])
    } else {
        let qualifiers = if signature.results.len() > 1 { "DVM_EXTERN" } else { "DVM_CONST" };
        format!("{qualifiers} {result} {symbol}({parameters});")
    };
    format!("#ifdef DVM_LINKED\n{declaration}\n#else\n{definition}#endif\n")
}

pub fn array(instance: Instance) -> String {
    let inputs = instance.signature.arguments.iter().zip(instance.function.argument_names);
    let outputs = instance.signature.results.iter().zip(["out", "second"]);
    format!(
        "#ifdef DVM_ARRAYS\nDVM_EXTERN void {}_array({}{}__SIZE_TYPE__ count);\n#endif\n",
        instance.symbol(DEFAULT_IMPLEMENTATION),
        String::from_iter(inputs.map(|(ty, name)| format!("const {} *{name}, ", ty.c_name()))),
        String::from_iter(outputs.map(|(ty, name)| format!("{} *{name}, ", ty.c_name()))),
    )
}
