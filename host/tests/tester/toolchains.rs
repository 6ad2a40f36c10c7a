//! PTX from real compilers runs, and NVIDIA's assembler accepts the kernel that calls it.

use super::foreign::one_of_each_signature;
use super::{Folder, finish};
use devmath::Type;
use devmath::catalog::Function;
use devmath_ctest::{guard, table::Table};
use host::backends::opencl::OpenCl;
use host::backends::{c_harness, foreign::with_harness, gpu::Gpu, launch::DeviceTable};
use host::model::subject::Subject;
use std::process::Command;

pub fn tool(folder: &Folder, line: &str) {
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tester/sources");
    let words: Vec<String> = line.split(' ').map(|word| word.replace('@', sources)).collect();
    let finished = finish(Command::new(&words[0]).args(&words[1..]).current_dir(&folder.work));
    assert_eq!(finished.status, 0, "{line}: {}", finished.stderr);
}

fn assemble(folder: &Folder, ptx: &str, subject: &Subject) {
    folder.write("whole.ptx", with_harness(ptx, subject).unwrap().0);
    tool(folder, "ptxas --gpu-name sm_120 whole.ptx");
}

#[test]
#[ignore = "needs ptxas"]
fn the_harness_of_every_signature_assembles() {
    let folder = Folder::new();
    for instance in one_of_each_signature() {
        let implementation = instance.symbol("devmath").to_string();
        assemble(&folder, device::PTX, &Subject { instance, implementation });
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn the_opencl_harness_sees_a_stray_store() {
    let instance = Function::named("frexp").unwrap().instance(Type::F32).unwrap();
    let source = c_harness::source(c_harness::Kernel::Apply, &[Subject::ours(instance)]);
    let queue = &mut OpenCl::open(&Default::default()).unwrap().queue().unwrap();
    for at in [0, 7, 8, 9, 16] {
        let call = "devmath_frexp_f32(a, &room[8])";
        let kernel =
            queue.load(&source.replace(call, &format!("(room[{at}] = 1, {call})")), "apply");
        let mut table = Table::of_cases(instance.signature, &[Default::default()]);
        let device = DeviceTable::allocate(queue, instance.signature, 1).unwrap();
        device.apply(queue, kernel.unwrap(), &mut table, &[]).unwrap();
        assert_eq!(guard::has_strayed(instance.signature, table.row(0).1), at != 8);
    }
}

#[test]
#[ignore = "needs nvcc, ptxas, clang-22 and llc-22"]
fn each_compiler_s_output_is_tested() {
    let (nvcc, clang) = (
        "nvcc -ptx -rdc=true @/vendor.cu",
        "clang-22 -S -fno-math-errno --target=nvptx64 @/shortcut.c",
    );
    let llc = "llc-22 -mtriple=nvptx64 -mcpu=sm_75 @/frem.ll";
    let folder = Folder::new();
    for (compiler, options, function, ty, symbol) in [
        (nvcc, "-arch=sm_75", "remquo", Type::F32, "my_remquo_f32"),
        (nvcc, "-arch=sm_120", "remquo", Type::F64, "_Z7mangledddPi"),
        (nvcc, "-lineinfo", "remquo", Type::F32, "my_remquo_f32"),
        (nvcc, "-G", "remquo", Type::F32, "my_remquo_f32"),
        (clang, "-march=sm_75 -O2", "remquo", Type::F32, "shortcut"),
        (clang, "-march=sm_90 -O0 -g -fno-dwarf-directory-asm", "remquo", Type::F32, "shortcut"),
        (llc, "-O2", "fmod", Type::F32, "frem_fmod_f32"),
        (llc, "-O0", "fmod", Type::F64, "frem_fmod_f64"),
    ] {
        tool(&folder, &format!("{compiler} {options} -o f.ptx"));
        let instance = Function::named(function).unwrap().instance(ty).unwrap();
        assemble(
            &folder,
            &folder.read("f.ptx"),
            &Subject { instance, implementation: symbol.into() },
        );
        // All are right on a small quotient, and wrong on a large one.
        let eval =
            format!("eval {function} --type {ty} --backend sim --ptx f.ptx --symbol {symbol}");
        let statuses = ["7 2", "1e30 7"].map(|case| folder.run(&format!("{eval} {case}")).status);
        assert_eq!(statuses, [0, 1], "{compiler} {options}");
    }
}
