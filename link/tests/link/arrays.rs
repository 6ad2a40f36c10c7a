//! The functions of a whole array in the IR for nvptx64, against the Rust crate.

use crate::random;
use devmath::{Float, Type};
use devmath_compiler::published::ArrayExport;
use devmath_compiler::{Target, abi, llvm::Unit};
use devmath_ctest::format::{Format, canonical, truncate};
use devmath_ctest::plan::specials;
use devmath_ptxsim::{Approximation, Launch, Memory, Module};
use inkwell::context::Context;

/// The kernel `run(values, count, result)`.
fn kernel(export: ArrayExport) -> Module {
    let (float, symbol) = (abi::llvm_type(export.ty), export.symbol());
    let ir = format!(
        "declare {float} @{symbol}(i32, ptr)
         define ptx_kernel void @run(ptr %values, i32 %count, ptr %out) {{
           %result = call {float} @{symbol}(i32 %count, ptr %values)
           store {float} %result, ptr %out
           ret void
         }}"
    );
    let context = Context::create();
    let unit = Unit::parse(&context, Target::Nvptx64, &ir).unwrap();
    unit.link_needed(device::NVPTX64_BITCODE).unwrap();
    Module::parse(&unit.into_assembly().unwrap()).unwrap()
}

fn check<T: Float>(export: ArrayExport) {
    let (module, ty, specials) = (kernel(export), T::TYPE, specials::values(T::TYPE));
    let function = if export.name == "norm" { devmath::norm::<T> } else { devmath::rnorm::<T> };
    for round in 0..600_u64 {
        let count = if round < 6 { 1000 * round as i32 } else { round as i32 % 13 - 1 };
        let value = |index: i32| match (random(round << 32 | index as u64), round % 3) {
            (bits, 0) if round >= 6 => specials[bits as usize % specials.len()],
            (bits, 1) if round >= 6 => truncate(ty, bits),
            (bits, _) => Format::of(ty).from_f64(f64::from(bits as i32) / 1e8),
        };
        let values = Vec::from_iter((0..count).map(value));
        let bytes = values.iter().flat_map(|raw| raw.to_le_bytes().into_iter().take(ty.bytes()));
        let (bytes, mut memory, mut found) = (Vec::from_iter(bytes), Memory::default(), [0; 8]);
        let [input, output] = [bytes.len().max(1), 8].map(|size| memory.allocate(size).unwrap());
        memory.write(input, &bytes).unwrap();
        let launch = Launch {
            kernel: "run",
            blocks: 1,
            threads_per_block: 1,
            parameters: &[input, (count as u32).into(), output],
            approximation: Approximation::Scattered(round),
        };
        module.launch(&mut memory, &launch).unwrap();
        memory.read(output, &mut found[..ty.bytes()]).unwrap();
        let expected = function(&Vec::from_iter(values.iter().map(|&raw| T::from_raw(raw))));
        let [found, expected] =
            [u64::from_le_bytes(found), expected.to_raw()].map(|raw| canonical(&[ty], [raw, 0]));
        assert_eq!(found, expected, "{export:?} of {values:x?}");
    }
}

#[test]
fn each_has_the_bits_of_the_rust_crate() {
    assert_eq!(ArrayExport::all().count(), 4);
    for export in ArrayExport::all() {
        if export.ty == Type::F32 { check::<f32>(export) } else { check::<f64>(export) }
    }
}
