//! `devmath.f90`, the module of generic elemental procedures.

use crate::exports::{arguments, symbol};
use crate::list;
use devmath::Type;
use devmath::catalog::{Function, Instance};

/// Whole arrays up to this rank go to the array functions.
const RANKS: usize = 3;

/// The parts of the module, in its order.
#[derive(Default)]
struct Module {
    generics: String,
    interfaces: String,
    procedures: String,
}

pub fn module() -> String {
    let mut module = Module::default();
    for function in Function::all() {
        let instances = [Type::F32, Type::F64].into_iter().filter_map(|ty| function.instance(ty));
        let specifics = Vec::from_iter(instances.flat_map(|instance| module.add(instance)));
        if !specifics.is_empty() {
            let lines =
                String::from_iter(specifics.iter().map(|it| format!("    procedure {it}\n")));
            let name = format!("devmath_{}", function.name);
            module.generics +=
                &format!("  public {name}\n  interface {name}\n{lines}  end interface\n");
        }
    }
    let Module { generics, interfaces, procedures } = module;
    format!(
        "! devmath {}: math with the same bits on every device.\n\
         ! SPDX-License-Identifier: {}\n\
         ! Generated from the catalog. Do not edit.\n\
         module devmath\n  use, intrinsic :: iso_c_binding\n  implicit none\n  private\n\n\
         {generics}\n  interface\n{interfaces}  end interface\n\ncontains\n{procedures}end module\n",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    )
}

fn spelled(ty: Type) -> String {
    match ty {
        Type::F32 => "real(c_float)".to_owned(),
        Type::F64 => "real(c_double)".to_owned(),
        Type::Bool => "integer(c_int)".to_owned(),
        _ => format!("integer(c_int{}_t)", ty.bits()),
    }
}

/// Declares each of `variables` with `attributes` and `bounds`.
fn declare(variables: &[(&str, Type)], attributes: &str, bounds: &str) -> Vec<String> {
    let line =
        |&(name, ty): &(&str, Type)| format!("{}{attributes} :: {name}{bounds}", spelled(ty));
    variables.iter().map(line).collect()
}

fn unit(indent: &str, head: &str, lines: &[Vec<String>]) -> String {
    let kind = if head.contains(" function ") { "function" } else { "subroutine" };
    let body = String::from_iter(lines.concat().iter().map(|line| format!("{indent}  {line}\n")));
    format!("{indent}{head}\n{body}{indent}end {kind}\n")
}

impl Module {
    /// Adds the specific procedures of `instance`, and returns their names.
    fn add(&mut self, instance: Instance) -> Vec<String> {
        let specific = format!("{}_{}", instance.function.name, instance.signature.ty);
        let mut specifics = vec![specific.clone()];
        match *instance.signature.results {
            [result] => self.function(instance, &specific, result),
            _ => self.subroutine(instance, &specific),
        }
        if instance.signature.has_vector_form() {
            specifics.extend(self.arrays(instance, &specific));
        }
        specifics
    }

    fn bind(&mut self, head: &str, lines: &[Vec<String>]) {
        let lines = [&[vec!["import".to_owned()]], lines].concat();
        self.interfaces += &unit("    ", &format!("pure {head}"), &lines);
    }

    fn function(&mut self, instance: Instance, specific: &str, result: Type) {
        let (symbol, names) = (symbol(instance), instance.function.argument_names.join(", "));
        let inputs = declare(&Vec::from_iter(arguments(instance)), ", value", "");
        let simd = |name: &str| {
            let directive = format!("!$omp declare simd({name}) notinbranch");
            Vec::from_iter(instance.signature.has_vector_form().then_some(directive))
        };
        let mut output = declare(&[("r", result)], "", "");
        self.generics += &format!("  public {symbol}\n");
        let head = format!("function {symbol}({names}) result(r) bind(c)");
        self.bind(&head, &[simd(&symbol), inputs.clone(), output.clone()]);

        let mut value = format!("r = {symbol}({names})");
        if result == Type::Bool {
            output = vec!["logical :: r".to_owned()];
            value += " /= 0";
        }
        let head = format!("elemental function {specific}({names}) result(r)");
        self.procedures += &unit("  ", &head, &[simd(specific), inputs, output, vec![value]]);
    }

    fn subroutine(&mut self, instance: Instance, specific: &str) {
        let (function, symbol) = (instance.function, format!("dvm_storing_{}", symbol(instance)));
        let results =
            function.result_names.iter().copied().zip(instance.signature.results.to_vec());
        let names = [function.argument_names, function.result_names].concat().join(", ");
        let declarations = [
            declare(&Vec::from_iter(arguments(instance)), ", value", ""),
            declare(&Vec::from_iter(results), ", intent(out)", ""),
        ]
        .concat();
        self.bind(
            &format!("subroutine {symbol}({names}) bind(c)"),
            std::slice::from_ref(&declarations),
        );
        let call = vec![format!("call {symbol}({names})")];
        let head = format!("elemental subroutine {specific}({names})");
        self.procedures += &unit("  ", &head, &[declarations, call]);
    }

    /// A compiler prefers these to the elemental function, whose loop gfortran would not vectorise.
    fn arrays(&mut self, instance: Instance, specific: &str) -> Vec<String> {
        let (symbol, names) =
            (symbol(instance) + "_array", instance.function.argument_names.join(", "));
        let (inputs, output) =
            (Vec::from_iter(arguments(instance)), [("r", instance.signature.ty)]);
        let declarations = [
            declare(&inputs, ", intent(in)", "(*)"),
            declare(&output, ", intent(out)", "(*)"),
            vec!["integer(c_size_t), value :: count".to_owned()],
        ];
        self.bind(&format!("subroutine {symbol}({names}, r, count) bind(c)"), &declarations);

        let size = |dimension: String| format!("size({}{dimension}, kind=c_size_t)", inputs[0].0);
        let count = size(String::new());
        // Of two arguments, the second may also be one number.
        let array_counts = (1..=inputs.len()).filter(|&it| it == inputs.len() || inputs.len() == 2);
        let forms = array_counts.flat_map(|arrays| (1..=RANKS).map(move |rank| (arrays, rank)));
        let of_form = |(arrays, rank)| {
            let (name, (arrays, numbers)) =
                (format!("{specific}_{arrays}_of_rank{rank}"), inputs.split_at(arrays));
            let statements = match numbers {
                [(number, ty)] => vec![
                    format!("{}, allocatable :: copies(:)", spelled(*ty)),
                    format!("allocate(copies({count}), source={number})"),
                    format!("call {symbol}({}, copies, r, {count})", arrays[0].0),
                ],
                _ => vec![format!("call {symbol}({names}, r, {count})")],
            };
            let shape = format!("({})", vec![":"; rank].join(", "));
            let extents = format!("({})", list(1..=rank, |it| size(format!(", {it}"))));
            let lines = [
                declare(arrays, ", intent(in), contiguous", &shape),
                declare(numbers, ", value", ""),
                declare(&output, "", &extents),
                statements,
            ];
            self.procedures +=
                &unit("  ", &format!("pure function {name}({names}) result(r)"), &lines);
            name
        };
        forms.map(of_form).collect()
    }
}
