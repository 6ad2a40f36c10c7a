//! C++'s overloads, in `namespace devmath`.

use super::signature::{OUT, arguments, distinct, parameters};
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Function, Instance, Signature};

pub fn overloads(function: &'static Function) -> String {
    // This one is a keyword.
    if function.name == "not" {
        return String::new();
    }
    // The brackets keep a macro of <math.h> from taking the name.
    let (name, names) = (format!("({})", function.name), function.argument_names);
    let mut text = String::new();
    for instance @ Instance { signature, .. } in distinct(function.instances()) {
        text += &format!(
            "DVM_PUBLIC {} {name}({}) {{ return {}({}); }}\n",
            result(signature, Type::c_name),
            parameters(signature, names, Type::c_name),
            instance.symbol(DEFAULT_IMPLEMENTATION),
            arguments(signature, names),
        );
    }
    let is_chosen_by_type = |it: &Instance| it.signature.arguments.contains(&it.signature.ty);
    if let Some(narrow) = function.instance(Type::F16).filter(is_chosen_by_type) {
        text += &of_other_libraries(&name, narrow);
    }
    let widest = function.instance(Type::F64).or(function.instance(Type::I64));
    if let Some(widest) = widest.filter(is_chosen_by_type) {
        text += &promoting(&name, widest);
    }
    format!("#ifdef DVM_CXX\nextern \"C++\" {{ namespace devmath {{\n{text}}} }}\n#endif\n")
}

fn result(signature: &Signature, spell: impl Fn(Type) -> &'static str) -> &'static str {
    if signature.results[0] == Type::Bool { "bool" } else { spell(signature.results[0]) }
}

/// For `__half` and its kin, which have the bits of the header's type `dvm_N`. The third parameter keeps
/// it apart from the [`promoting`] template.
fn of_other_libraries(name: &str, Instance { function, signature }: Instance) -> String {
    let spell = |ty: Type| if ty == signature.ty { "dvm_T" } else { ty.c_name() };
    let cast = |ty, to: &str, value: &str| match ty == signature.ty {
        true => format!("dvm_same_bits<{to}>({value})"),
        false => value.to_owned(),
    };
    let typed = signature.arguments.iter().zip(function.argument_names);
    let mut values = Vec::from_iter(typed.map(|(&ty, name)| cast(ty, "dvm_N", name)));
    let call = |values: &[String]| {
        cast(signature.results[0], "dvm_T", &format!("{name}({})", values.join(", ")))
    };
    let body = if signature.results.get(1) == Some(&signature.ty) {
        values.push("&second".to_owned());
        format!(
            "dvm_N second; dvm_T first = {}; *{OUT} = dvm_same_bits<dvm_T>(second); return first;",
            call(&values)
        )
    } else {
        values.extend(signature.results.get(1).map(|_| OUT.to_owned()));
        format!("return {};", call(&values))
    };
    format!(
        "template <class dvm_T, class dvm_N = typename dvm_narrow<dvm_T>::type, class = dvm_N>\n\
         DVM_PUBLIC {} {name}({}) {{ {body} }}\n",
        result(signature, spell),
        parameters(signature, function.argument_names, spell),
    )
}

/// For integers among floats, and arguments of different types.
fn promoting(name: &str, Instance { function, signature }: Instance) -> String {
    let (mut classes, mut typed, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for ((&ty, name), class) in
        signature.arguments.iter().zip(function.argument_names).zip(["dvm_X", "dvm_Y", "dvm_Z"])
    {
        let is_promoted = ty == signature.ty;
        classes.extend(is_promoted.then_some(class));
        typed.push(format!("{} {name}", if is_promoted { class } else { ty.c_name() }));
        values.push(if is_promoted {
            format!("static_cast<dvm_T>({name})")
        } else {
            name.to_string()
        });
    }
    let rule = match [Type::F64, Type::I64].map(|ty| function.instance(ty).is_some()) {
        [true, true] => "number",
        [true, false] => "real",
        [false, _] => "integer",
    };
    let common = format!("dvm_{rule}<{}>", classes.join(", "));
    if let Some(&ty) = signature.results.get(1) {
        typed.push(format!("{} *{OUT}", if ty == signature.ty { &common } else { ty.c_name() }));
        values.push(OUT.to_owned());
    }
    format!(
        "template <class {}, class dvm_T = {common}>\nDVM_PUBLIC {} {name}({}) {{ return {name}({}); }}\n",
        classes.join(", class "),
        result(signature, |ty| if ty == signature.ty { "dvm_T" } else { ty.c_name() }),
        typed.join(", "),
        values.join(", "),
    )
}
