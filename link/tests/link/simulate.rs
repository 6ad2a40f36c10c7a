//! Runs PTX in the simulator, and holds it to the bits of the direct build.

use devmath::Type;
use devmath::catalog::{Function, Instance, Signature};
use devmath_compiler::{Export, Target, abi, published};
use devmath_ctest::column::{COLUMNS, GROUP, RESULTS};
use devmath_ctest::format::canonical;
use devmath_ctest::plan::{samples::InputSet, specials};
use devmath_ctest::{Case, Results};
use devmath_ptxsim::{Approximation, Launch, Memory, Module};
use rayon::prelude::*;

const BLOCK: usize = 128;

pub fn instance(name: &str, ty: Type) -> Instance {
    Function::named(name).and_then(|function| function.instance(ty)).expect(name)
}

/// Samples of both input sets, and a spread of the special values: whole blocks of them.
pub fn cases(instance: Instance) -> Vec<Case> {
    let specials = specials::cross_product(instance);
    let spread = (0..2 * BLOCK).map(|index| specials[index * 7919 % specials.len()]);
    InputSet::USUAL.into_iter().flat_map(|set| set.cases(instance, BLOCK)).chain(spread).collect()
}

/// Launches a kernel. `parameters` gets the addresses of the columns.
pub fn run(
    (module, kernel): (&Module, &str),
    signature: &Signature,
    cases: &[Case],
    parameters: impl Fn([u64; COLUMNS]) -> Vec<u64>,
) -> Vec<Results> {
    let (mut memory, sizes) = (Memory::default(), signature.column_sizes());
    let columns = sizes.map(|size| memory.allocate(size.max(1) * cases.len()).unwrap());
    for position in 0..RESULTS {
        let bytes = |case: &Case| case[position].to_le_bytes().into_iter().take(sizes[position]);
        memory.write(columns[position], &cases.iter().flat_map(bytes).collect::<Vec<_>>()).unwrap();
    }
    let launch = Launch {
        kernel,
        blocks: (cases.len() / BLOCK) as u32,
        threads_per_block: BLOCK as u32,
        parameters: &parameters(columns),
        approximation: Approximation::Nearest,
    };
    module.launch(&mut memory, &launch).unwrap_or_else(|error| panic!("{kernel}: {error}"));
    let result = |index: usize, position: usize| {
        let (mut bytes, size) = ([0; 8], sizes[RESULTS + position]);
        memory
            .read(columns[RESULTS + position] + (index * size) as u64, &mut bytes[..size])
            .unwrap();
        u64::from_le_bytes(bytes)
    };
    (0..cases.len())
        .map(|at| canonical(signature.results, [result(at, 0), result(at, 1)]))
        .collect()
}

pub fn tester_module(name: &str) -> &'static str {
    device::TESTER_MODULES.iter().find(|(other, _)| *other == name).expect(name).1
}

/// The results of the direct build.
pub fn direct(instance: Instance, cases: &[Case]) -> Vec<Results> {
    let name = format!("apply_{}_{}_devmath", instance.function.name, instance.signature.ty);
    let module = Module::parse(tester_module(&name)).unwrap();
    let groups = (cases.len() / GROUP) as u64;
    let parameters = |columns: [u64; COLUMNS]| [&columns[..], &[groups]].concat();
    run((&module, "apply"), instance.signature, cases, parameters)
}

/// Describes the first of the `results` that the direct build does not give.
pub fn difference(instance: Instance, cases: &[Case], results: &[Results]) -> Option<String> {
    let expected = direct(instance, cases);
    let index = (0..cases.len()).find(|&index| results[index] != expected[index])?;
    Some(format!(
        "{instance} of {:x?} is {:x?}, not {:x?}",
        cases[index], results[index], expected[index]
    ))
}

/// Checks the kernel `call_<symbol>(a, b, c, d, first, second)` of each export.
pub fn assert_same_bits(ptx: &str, exports: &[Export]) {
    let module = Module::parse(ptx).unwrap();
    let check = |export: &Export| {
        let (cases, kernel) = (cases(export.instance), format!("call_{}", export.symbol()));
        let results = run((&module, &kernel), export.instance.signature, &cases, Vec::from);
        difference(export.instance, &cases, &results)
    };
    let differences: Vec<String> = exports.par_iter().filter_map(check).collect();
    assert!(!exports.is_empty() && differences.is_empty(), "{}", differences.join("\n"));
}

/// The kernel `name(a, b, c, d, first, second)`, in IR that NVVM reads too. `body` defines `%first`
/// from `%a` to `%d`, and may store through `%second.out`.
pub fn kernel(name: &str, signature: &Signature, body: &str) -> String {
    let type_of = |types: &[Type], index: usize| {
        types.get(index).map_or("i8".into(), |&ty| abi::llvm_type(ty))
    };
    let (arguments, results) = (signature.arguments, signature.results);
    let columns = [
        ("a", type_of(arguments, 0)),
        ("b", type_of(arguments, 1)),
        ("c", type_of(arguments, 2)),
        ("d", type_of(arguments, 3)),
        ("first", type_of(results, 0)),
        ("second", type_of(results, 1)),
    ];
    let parameters =
        columns.each_ref().map(|(name, ty)| format!("{ty}* %{name}.column")).join(", ");
    let addresses = columns.each_ref().map(|(name, ty)| {
        format!("%{name}.out = getelementptr {ty}, {ty}* %{name}.column, i32 %index\n")
    });
    let loads =
        columns.each_ref().map(|(name, ty)| format!("%{name} = load {ty}, {ty}* %{name}.out\n"));
    // A `bool` column has one byte for each case, but the function returns an `int`.
    let (ty, store) = (&columns[RESULTS].1, results[0] == Type::Bool);
    let store = match store {
        true => "%truth = trunc i32 %first to i8
                 %truths = bitcast i32* %first.column to i8*
                 %truth.out = getelementptr i8, i8* %truths, i32 %index
                 store i8 %truth, i8* %truth.out"
            .to_owned(),
        false => format!("store {ty} %first, {ty}* %first.out"),
    };
    format!(
        "define ptx_kernel void @{name}({parameters}) {{
           %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
           %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
           %before = mul i32 %block, {BLOCK}
           %index = add i32 %before, %thread
           {}{}{body}
           {store}
           ret void
         }}\n",
        addresses.concat(),
        loads[..arguments.len()].concat(),
    )
}

/// What [`kernel`] needs.
pub const PRELUDE: &str = "target triple = \"nvptx64-nvidia-cuda\"
    declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
    declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n";

/// A module with the kernels that [`assert_same_bits`] runs.
pub fn calls(exports: &[Export]) -> String {
    let call = |export: &Export| {
        let signature = published::signature(export.instance.signature, Target::Nvptx64);
        let second = signature.results.get(1).map(|&ty| abi::llvm_type(ty)).unwrap_or_default();
        let prototype =
            abi::prototype(&signature, &export.symbol()).replace("ptr ", &format!("{second}* "));
        let body = format!("%first = call {prototype}");
        format!(
            "declare {prototype}\n{}",
            kernel(&format!("call_{}", export.symbol()), &signature, &body)
        )
    };
    PRELUDE.to_owned() + &exports.iter().map(call).collect::<String>()
}
