//! Every symbol, in the simulator: against the direct build, NVIDIA's file and libNVVM.

use crate::simulate::{self, PRELUDE};
use crate::toolchains;
use devmath::Type::{self, *};
use devmath::catalog::{Function, Instance, Signature};
use devmath_compiler::llvm::{Unit, is_defined};
use devmath_compiler::{Target, abi};
use devmath_ctest::format::{Format, truncate};
use devmath_ctest::plan::{samples::InputSet, specials};
use devmath_ctest::{Case, Results};
use devmath_ptxsim::Module;
use inkwell::context::Context;
use inkwell::module::Linkage;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// The LLVM type of each public function, by its name without the prefix.
fn types(bitcode: &[u8]) -> BTreeMap<String, String> {
    let context = Context::create();
    let unit = Unit::parse(&context, Target::Nvptx64, "").unwrap();
    unit.link(bitcode).unwrap();
    let functions = unit.module.get_functions();
    let public = functions.filter(|&it| is_defined(it) && it.get_linkage() == Linkage::External);
    let entry = |function: inkwell::values::FunctionValue| {
        let name = function.get_name().to_str().unwrap().strip_prefix("__nv_").unwrap();
        (name.to_owned(), function.get_type().print_to_string().to_string())
    };
    public.map(entry).collect()
}

struct Symbol {
    name: String,
    signature: Signature,
    /// A declaration, and a kernel that calls it.
    ir: String,
    /// The function of the catalog that it stands for.
    instance: Option<Instance>,
}

impl Symbol {
    fn all() -> Vec<Symbol> {
        types(device::LIBDEVICE).iter().map(|(name, ty)| Symbol::new(name, ty)).collect()
    }

    fn new(name: &str, llvm_type: &str) -> Symbol {
        let known =
            |word| [F32, F64, U16, I32, I64].into_iter().find(|&ty| abi::llvm_type(ty) == word);
        let mut words = llvm_type.split([' ', '(', ',', ')']);
        let result = words.next().unwrap();
        let mut arguments: Vec<Type> = words.filter_map(known).collect();
        let ty = known(result).filter(|ty| ty.is_float()).unwrap_or_else(|| arguments[0]);
        let (float, mut results) = (abi::llvm_type(ty), vec![known(result).unwrap_or(ty)]);
        let values = arguments.iter().zip(["a", "b", "c", "d"]);
        let mut values =
            Vec::from_iter(values.map(|(&ty, name)| format!("{} %{name}", abi::llvm_type(ty))));

        let (mut before, mut after) = ("%first =".to_owned(), String::new());
        match name.trim_start_matches("fast_").trim_end_matches('f') {
            "sincos" | "sincospi" => {
                values.extend(["first", "second"].map(|name| format!("{float}* %{name}.out")));
                (before, after) =
                    (String::new(), format!("%first = load {float}, {float}* %first.out"));
                results.push(ty);
            }
            stem @ ("frexp" | "remquo" | "mod") => {
                results.push(if stem == "mod" { ty } else { I32 });
                values.push(format!("{}* %second.out", abi::llvm_type(results[1])));
            }
            "nan" => {
                (arguments, values) = (vec![I32], vec!["i8* %b.out".to_owned()]);
                before.insert_str(0, "store i8 0, i8* %b.out\n");
            }
            "norm" | "rnorm" => {
                let store = |(index, name)| {
                    format!(
                        "%at{index} = getelementptr {float}, {float}* %array, i32 {index}
                         store {float} %{name}, {float}* %at{index}\n"
                    )
                };
                let stores: String = ["a", "b", "c"].into_iter().enumerate().map(store).collect();
                before =
                    format!("%array = alloca {float}, i32 3\n%n = add i32 3, 0\n{stores}{before}");
                (arguments, values) =
                    (vec![ty; 3], vec!["i32 %n".into(), format!("{float}* %array")]);
            }
            _ => {}
        }
        let signature = Signature { ty, arguments: arguments.leak(), results: results.leak() };
        let call = format!("{result} @__nv_{name}({})", values.join(", "));
        let kernel = simulate::kernel(
            &format!("call_{name}"),
            &signature,
            &format!("{before} call {call}\n{after}"),
        );
        let instance = counterpart(name, ty);
        Symbol {
            name: name.to_owned(),
            signature,
            ir: format!("declare {call}\n{kernel}"),
            instance,
        }
    }

    /// Special values, random bits, and numbers of everyday size.
    fn cases(&self) -> Vec<Case> {
        let case = |index: u64| {
            let mut case = Case::default();
            for (position, &ty) in self.signature.arguments.iter().enumerate() {
                let (bits, specials) =
                    (crate::random(4 * index + position as u64), specials::values(ty));
                case[position] = match index % 4 {
                    0 | 1 => specials[bits as usize % specials.len()],
                    2 if ty.is_float() => Format::of(ty).from_f64(bits as i64 as f64 / 1e15),
                    _ => truncate(ty, bits),
                };
            }
            case
        };
        self.instance.map_or_else(|| (0..1024).map(case).collect(), simulate::cases)
    }

    fn run(&self, module: &Module, cases: &[Case]) -> Vec<Results> {
        simulate::run((module, &format!("call_{}", self.name)), &self.signature, cases, Vec::from)
    }

    /// Describes the first of the `cases` on which two modules do not `agree`.
    fn difference(
        &self,
        [ours, other]: [&Module; 2],
        cases: &[Case],
        agree: impl Fn(Results, Results) -> bool,
    ) -> Option<String> {
        let pairs = self.run(ours, cases).into_iter().zip(self.run(other, cases));
        let (case, (ours, other)) = cases.iter().zip(pairs).find(|&(_, (a, b))| !agree(a, b))?;
        Some(format!("{} of {case:x?} is {ours:x?}, not {other:x?}", self.name))
    }
}

fn counterpart(name: &str, ty: Type) -> Option<Instance> {
    let name = name.trim_start_matches("fast_");
    let stems = [Some(name), name.strip_suffix('f'), name.strip_suffix('d')];
    let function = stems.into_iter().flatten().find_map(|stem| match stem {
        "nan" => None,
        "finite" => Function::named("isfinite"),
        "nearbyint" => Function::named("rint"),
        "powi" => Function::named("pown"),
        "scalbn" => Function::named("ldexp"),
        "fdivide" => Function::named("divide"),
        _ => Function::named(stem),
    });
    function?.instance(ty).filter(|_| ty.is_float())
}

fn kernels(symbols: &[Symbol]) -> String {
    symbols.iter().fold(PRELUDE.to_owned(), |ir, symbol| ir + &symbol.ir)
}

fn compiled(symbols: &[Symbol], libdevice: &[u8]) -> Module {
    let context = Context::create();
    let module = Unit::parse(&context, Target::Nvptx64, &kernels(symbols)).unwrap().module;
    // NVIDIA's file has an instruction of PTX 7.
    let unit = Unit::adopt(&context, module, Target::Nvptx64, "sm_75", "+ptx70").unwrap();
    unit.link_needed(libdevice).unwrap();
    unit.finish().unwrap();
    Module::parse(&unit.into_assembly().unwrap()).unwrap()
}

fn assert_none(symbols: &[Symbol], difference: impl Fn(&Symbol) -> Option<String> + Send + Sync) {
    let differences: Vec<String> = symbols.par_iter().filter_map(difference).collect();
    assert!(!symbols.is_empty() && differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_math_has_the_bits_of_the_direct_build() {
    let mut symbols = Symbol::all();
    symbols.retain(|symbol| symbol.instance.is_some());
    assert_has_the_bits(&symbols, device::LIBDEVICE, |plain| plain);

    symbols
        .retain(|symbol| symbol.instance.is_some_and(|it| it.rounded().function.plain.is_some()));
    assert_has_the_bits(&symbols, device::ROUNDED_LIBDEVICE, Instance::rounded);
    assert_eq!(types(device::ROUNDED_LIBDEVICE), types(device::LIBDEVICE));
}

fn assert_has_the_bits(symbols: &[Symbol], libdevice: &[u8], form: fn(Instance) -> Instance) {
    let module = compiled(symbols, libdevice);
    assert_none(symbols, |symbol| {
        let (instance, cases) = (form(symbol.instance?), symbol.cases());
        let (format, mut expected) =
            (Format::of(instance.signature.ty), simulate::direct(instance, &cases));
        for (case, [result, _]) in cases.iter().zip(&mut expected) {
            match instance.function.name {
                "ilogb" if format.is_nan(case[0]) => *result = u64::from(i32::MIN as u32),
                "jn" | "yn" if (case[0] as i32) < 0 => *result = format.quiet_nan(),
                _ => {}
            }
        }
        (symbol.run(&module, &cases) != expected).then(|| symbol.name.clone())
    });
}

#[test]
fn frsqrt_rn_is_correctly_rounded() {
    let symbols = [Symbol::new("frsqrt_rn", "float (float)")];
    let (one, four) = (1.0_f32.to_bits(), 4.0_f32.to_bits());
    let inputs = (1..=1 << 14).chain((one..four).step_by(64)).chain(one - 64..one + 64);
    let cases = Vec::from_iter(inputs.map(|bits| [bits.into(), 0, 0, 0]));
    let results = symbols[0].run(&compiled(&symbols, device::LIBDEVICE), &cases);
    for (case, [result, _]) in cases.iter().zip(results) {
        let [x, y] = [case[0], result].map(|bits| f32::from_bits(bits as u32));
        // The midpoint and its square are exact, and the fma keeps the sign of x m^2 - 1.
        let excess = |neighbour: f32| {
            let midpoint = f64::midpoint(y.into(), neighbour.into());
            (midpoint * midpoint).mul_add(x.into(), -1.0)
        };
        assert!(excess(y.next_down()) < 0.0 && excess(y.next_up()) > 0.0, "{x:e} gives {y:e}");
    }
}

#[test]
#[ignore = "needs the CUDA toolkit"]
fn the_symbols_and_their_types_are_nvidia_s() {
    let theirs = types(&std::fs::read(super::nvidia_s()).unwrap());
    let [ours, theirs] = [types(device::LIBDEVICE), theirs].map(BTreeSet::from_iter);
    let unmatched = Vec::from_iter(ours.symmetric_difference(&theirs));
    assert!(unmatched.is_empty() && ours.len() == 349, "{unmatched:?}");
}

/// The math need only be close, on everyday inputs. The rest has one right result.
#[test]
#[ignore = "needs the CUDA toolkit"]
fn the_meanings_are_nvidia_s() {
    let (symbols, theirs) = (Symbol::all(), std::fs::read(super::nvidia_s()).unwrap());
    let modules = [device::LIBDEVICE, &theirs].map(|libdevice| compiled(&symbols, libdevice));
    assert_none(&symbols, |symbol| {
        let ty = symbol.signature.results[0];
        let is_close = |[ours, _]: Results, [theirs, _]: Results| {
            let [a, b] = [ours, theirs].map(|bits| Format::of(ty).to_f64(bits));
            ours == theirs || (a - b).abs() <= 1e-3 * a.abs().max(1.0)
        };
        let everyday = |instance| InputSet::Everyday.cases(instance, 128);
        let cases = symbol.instance.map_or_else(|| symbol.cases(), everyday);
        match ty.is_float() && (symbol.instance.is_some() || symbol.name.contains("norm")) {
            true => symbol.difference(modules.each_ref(), &cases, is_close),
            false => symbol.difference(modules.each_ref(), &symbol.cases(), |a, b| a == b),
        }
    });
}

/// It is built on LLVM 7 for the first architecture, and on a recent LLVM for the second.
#[test]
#[ignore = "needs libNVVM"]
fn libnvvm_reads_it_and_its_flags_change_nothing() {
    let symbols = Symbol::all();
    let (ours, ir) =
        (compiled(&symbols, device::LIBDEVICE), toolchains::for_nvvm(&kernels(&symbols)));
    for architecture in [c"-arch=compute_75", c"-arch=compute_100"] {
        let options = [architecture, c"-ftz=1", c"-prec-div=0", c"-prec-sqrt=0"];
        let ptx = toolchains::libnvvm(&[ir.as_bytes(), device::LIBDEVICE], &options);
        let theirs = Module::parse(&ptx).unwrap();
        assert_none(&symbols, |it| it.difference([&ours, &theirs], &it.cases(), |a, b| a == b));
    }
}
