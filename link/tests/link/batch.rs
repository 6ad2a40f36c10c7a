//! Many calls in one kernel, which is linked for a target, run, and judged.

use crate::cpus::Cpu;
use crate::toolchains::Scratch;
use crate::{link, link_with, random, simulate};
use devmath::Type;
use devmath::catalog::LETTERS;
use devmath_compiler::abi::llvm_type;
use devmath_ctest::column::{COLUMNS, RESULTS};
use devmath_ctest::format::{Format, truncate};
use devmath_ctest::plan::specials;
use devmath_ctest::{Case, Results};
use devmath_ptxsim::{Approximation, Launch, Memory, Module};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

/// The cases of each call, and the threads of the kernel.
pub const COUNT: usize = 2048;
const BLOCK: usize = 128;
const COLUMN_BYTES: usize = 8 * COUNT;

/// Which NaNs are right where one is expected.
#[derive(Clone, Copy, PartialEq)]
pub enum Nan {
    Any,
    Quiet,
    Same,
}

#[derive(Clone)]
pub struct Call {
    /// Defines `%first`, and perhaps `%second`, from `%a` to `%d`. The types of those
    /// are `$a` to `$second`, and `$mask` is that of a comparison.
    pub body: String,
    pub declaration: String,
    pub arguments: Vec<Type>,
    pub results: Vec<Type>,
    /// 1 for scalars.
    pub lanes: usize,
    pub cases: Vec<Case>,
    /// For each case, the results that are right.
    pub expected: Vec<Vec<Results>>,
    pub nan: Nan,
    /// How many floats the first result may lie from an expected one.
    pub slack: u64,
    /// Whether the caller flushes subnormal `float`s, so that cases which have one are not judged.
    pub flushes: bool,
}

impl Call {
    pub fn new(body: String, arguments: &[Type], results: &[Type]) -> Call {
        Call {
            body,
            declaration: String::new(),
            arguments: arguments.to_vec(),
            results: results.to_vec(),
            lanes: 1,
            cases: cases(arguments),
            expected: vec![Vec::new(); COUNT],
            nan: Nan::Any,
            slack: 0,
            flushes: false,
        }
    }

    /// Accepts what `oracle` gives, besides what it accepts already.
    pub fn giving(mut self, oracle: impl Fn(Case) -> u64) -> Call {
        self.expected
            .iter_mut()
            .zip(&self.cases)
            .for_each(|(all, &case)| all.push([oracle(case), 0]));
        self
    }

    /// Accepts the results of the catalog's function `name` in the direct build.
    pub fn giving_those_of(mut self, name: &str) -> Call {
        let results = simulate::direct(simulate::instance(name, self.arguments[0]), &self.cases);
        self.expected.iter_mut().zip(results).for_each(|(all, results)| all.push(results));
        self
    }

    /// The name, number and type of each column.
    fn columns(&self) -> impl Iterator<Item = (&'static str, usize, Type)> {
        let arguments = LETTERS.into_iter().zip(0..).zip(&self.arguments);
        let results = ["first", "second"].into_iter().zip(RESULTS..).zip(&self.results);
        arguments.chain(results).map(|((name, column), &ty)| (name, column, ty))
    }

    /// `text` with its `$` words spelled out.
    fn typed(&self, text: &str) -> String {
        let shape = |element: &str| match self.lanes {
            1 => element.to_owned(),
            lanes => format!("<{lanes} x {element}>"),
        };
        self.columns().fold(text.replace("$mask", &shape("i1")), |text, (name, _, ty)| {
            text.replace(&format!("${name}"), &shape(&llvm_type(ty)))
        })
    }

    fn definition(&self, number: usize) -> String {
        let (mut loads, mut stores) = (String::new(), String::new());
        for (name, column, _) in self.columns() {
            let start = offset(number, column);
            let address = format!(
                "%{name}.column = getelementptr i8, ptr addrspace(1) %memory, i64 {start}
                 %{name}.at = getelementptr ${name}, ptr addrspace(1) %{name}.column, i64 %index\n"
            );
            loads += &address;
            match column {
                ..RESULTS => {
                    loads += &format!("%{name} = load ${name}, ptr addrspace(1) %{name}.at\n")
                }
                _ => stores += &format!("store ${name} %{name}, ptr addrspace(1) %{name}.at\n"),
            }
        }
        let mode = if self.flushes { "\"denormal-fp-math-f32\"=\"preserve-sign\"" } else { "" };
        self.typed(&format!(
            "define internal void @call{number}(ptr addrspace(1) %memory, i64 %thread) {mode} noinline {{
               %index = urem i64 %thread, {}
               {loads}{}\n{stores}ret void
             }}\n",
            COUNT / self.lanes,
            self.body
        ))
    }

    fn accepts(&self, got: Results, expected: Results) -> bool {
        self.results.iter().enumerate().all(|(index, &ty)| {
            let (got, expected) = (got[index], truncate(ty, expected[index]));
            match ty.is_float().then(|| Format::of(ty)).filter(|format| format.is_nan(expected)) {
                Some(format) if self.nan == Nan::Any => format.is_nan(got),
                Some(format) if self.nan == Nan::Quiet => format.is_quiet_nan(got),
                _ => got.abs_diff(expected) <= self.slack,
            }
        })
    }

    /// Describes the first wrong result in `memory`.
    fn fault(&self, number: usize, memory: &[u8]) -> Option<String> {
        self.cases.iter().zip(&self.expected).enumerate().find_map(|(index, (case, expected))| {
            let mut got = [0; 2];
            for (_, column, ty) in self.columns().skip(self.arguments.len()) {
                let bytes = &memory[offset(number, column) + index * ty.bytes()..][..ty.bytes()];
                got[column - RESULTS] =
                    bytes.iter().rfold(0, |raw, &byte| raw << 8 | u64::from(byte));
            }
            let mut values = case.iter().chain(expected.iter().flatten());
            let is_open = self.flushes
                && self.arguments[0] == Type::F32
                && values.any(|&raw| Format::of(Type::F32).is_subnormal(raw));
            (!is_open && !expected.iter().any(|&expected| self.accepts(got, expected))).then(|| {
                format!("{}\n  of {case:x?} is {got:x?}, not {expected:x?}", self.typed(&self.body))
            })
        })
    }
}

fn offset(call: usize, column: usize) -> usize {
    (COLUMNS * call + column) * COLUMN_BYTES
}

/// Every pair of zeros, ones, infinities and NaNs, then other special values, then random ones.
fn cases(arguments: &[Type]) -> Vec<Case> {
    let column = |position: usize| {
        let Some(&ty) = arguments.get(position) else { return vec![0; COUNT] };
        let specials = specials::values(ty);
        let few = if ty.is_float() {
            let format = Format::of(ty);
            let (one, infinity) = (format.from_f64(1.0), format.infinity());
            let sizes = [0, 1, one, infinity, infinity + 1, format.quiet_nan() + 1];
            [sizes, sizes.map(|size| size | format.sign_mask())].concat()
        } else {
            (-6..6).map(|value| truncate(ty, value as u64)).collect()
        };
        let value = |index: usize| {
            let random = random((3 * index + position) as u64);
            match index {
                ..144 => few[index / [1, 12, 5, 7][position] % 12],
                144..1024 if position == 0 => specials[index % specials.len()],
                144..1024 => specials[random as usize % specials.len()],
                1024..1536 if ty.is_float() => {
                    Format::of(ty).from_f64(f64::from(random as i32) / 1e8)
                }
                1024..1536 => truncate(ty, i64::from(random as i8) as u64),
                _ => truncate(ty, random),
            }
        };
        (0..COUNT).map(value).collect()
    };
    let columns = std::array::from_fn(column);
    (0..COUNT).map(|index| columns.each_ref().map(|column| column[index])).collect()
}

/// A module whose kernel `run` makes all the calls.
pub fn module(calls: &[Call], target: &str) -> String {
    let (prelude, convention, thread) = match target {
        "x86_64" | "aarch64" => {
            ("@thread = external global i64", "", "%thread = load i64, ptr @thread".into())
        }
        "nvptx64" => (
            "",
            "ptx_kernel",
            format!(
                "%block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
                 %within = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
                 %before = mul i32 %block, {BLOCK}
                 %narrow = add i32 %before, %within
                 %thread = zext i32 %narrow to i64"
            ),
        ),
        "amdgcn" => (
            "",
            "amdgpu_kernel",
            "%narrow = call i32 @llvm.amdgcn.workitem.id.x()\n%thread = zext i32 %narrow to i64"
                .into(),
        ),
        _ => (
            "declare spir_func i64 @_Z13get_global_idj(i32)",
            "spir_kernel",
            "%thread = call spir_func i64 @_Z13get_global_idj(i32 0)".into(),
        ),
    };
    let (mut functions, mut list) = (String::new(), String::new());
    for (number, call) in calls.iter().enumerate() {
        functions += &format!("{}\n{}", call.typed(&call.declaration), call.definition(number));
        list += &format!("call void @call{number}(ptr addrspace(1) %memory, i64 %thread)\n");
    }
    format!(
        "{prelude}\n{functions}define {convention} void @run(ptr addrspace(1) %memory) {{
           {thread}\n{list}ret void
         }}\n"
    )
}

/// Has `run` change the memory that holds the arguments, and describes the calls that are wrong.
fn faults(calls: &[Call], run: impl FnOnce(&mut [u8])) -> Vec<String> {
    let mut memory = vec![0x5a; offset(calls.len(), 0)];
    for (number, call) in calls.iter().enumerate() {
        for (_, column, ty) in call.columns().take(call.arguments.len()) {
            let places = memory[offset(number, column)..].chunks_mut(ty.bytes());
            for (place, case) in places.zip(&call.cases) {
                place.copy_from_slice(&case[column].to_le_bytes()[..ty.bytes()]);
            }
        }
    }
    run(&mut memory);
    calls.iter().enumerate().filter_map(|(number, call)| call.fault(number, &memory)).collect()
}

pub fn ptx(calls: &[Call], processor: &str) -> String {
    let arguments = ["--target", "nvptx64", "--cpu", processor];
    let (report, ptx) = link_with(module(calls, "nvptx64"), &arguments, "output.ptx").unwrap();
    assert!(!report.contains("could not"), "{report}");
    ptx
}

pub fn faults_in_simulator(calls: &[Call], ptx: &str) -> Vec<String> {
    faults(calls, |bytes| {
        let mut memory = Memory::default();
        let address = memory.allocate(bytes.len()).unwrap();
        memory.write(address, bytes).unwrap();
        let launch = Launch {
            kernel: "run",
            blocks: (COUNT / BLOCK) as u32,
            threads_per_block: BLOCK as u32,
            parameters: &[address],
            approximation: Approximation::Scattered(0),
        };
        Module::parse(ptx).unwrap().launch(&mut memory, &launch).unwrap();
        memory.read(address, bytes).unwrap();
    })
}

pub fn assert_right_in_simulator(calls: &[Call], processor: &str) {
    let faults = faults_in_simulator(calls, &ptx(calls, processor));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

pub fn assert_ptx_assembles(calls: &[Call], processor: &str) {
    let scratch = Scratch::new();
    scratch.write("run.ptx", &ptx(calls, processor));
    scratch.run(&format!("ptxas -O0 --warning-as-error -arch={processor} run.ptx"));
}

pub fn assert_right_in_opencl(calls: &[Call]) {
    let scratch = Scratch::new();
    scratch.write("run.ll", &module(calls, "spirv64"));
    let spirv = tempfile::Builder::new().suffix(".spv").tempfile().unwrap().into_temp_path();
    let listing = scratch.run(&format!(
        "$ARTIFACTS/../devmath-link run.ll --target spirv64 -o {spirv:?}
         spirv-val {spirv:?}; spirv-dis {spirv:?}"
    ));
    assert!(!listing.contains("Float16"), "the module needs a device with `half`");

    let device = Device::new(get_all_devices(CL_DEVICE_TYPE_ALL).unwrap()[0]);
    let context = Context::from_device(&device).unwrap();
    let program = Program::create_and_build_from_il(&context, &std::fs::read(spirv).unwrap(), "");
    let kernel = Kernel::create(&program.unwrap(), "run").unwrap();
    let queue = CommandQueue::create_default(&context, 0).unwrap();
    // SAFETY: the buffer has the size of `bytes`, within which the kernel stays, and the read waits.
    let faults = faults(calls, |bytes| unsafe {
        let (length, start) = (bytes.len(), bytes.as_mut_ptr().cast());
        let buffer = Buffer::<u8>::create(&context, CL_MEM_COPY_HOST_PTR, length, start).unwrap();
        let mut launch = ExecuteKernel::new(&kernel);
        launch.set_arg(&buffer).set_global_work_size(COUNT).set_local_work_size(1);
        launch.enqueue_nd_range(&queue).unwrap();
        queue.enqueue_read_buffer(&buffer, CL_BLOCKING, 0, bytes, &[]).unwrap();
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Runs the calls on a thread in the floating-point `mode` with this number in `mode.h`.
pub fn assert_right_on_cpu(calls: &[Call], cpu: Cpu, mode: usize) {
    let scratch = Scratch::new();
    scratch.write("run.ll", &module(calls, cpu.target));
    scratch.write("main.c", &(include_str!("mode.h").to_owned() + include_str!("batch.c")));
    let size = offset(calls.len(), 0);
    cpu.build(&scratch, "run.ll", &format!("-DCOUNT={COUNT} -DSIZE={size} -DMODE={mode} main.c"));
    let faults = faults(calls, |bytes| bytes.copy_from_slice(&cpu.run(&scratch, "", bytes)));
    assert!(faults.is_empty(), "{cpu:?}\n{}", faults.join("\n"));
}

/// Nothing here runs AMD's code. It must assemble, and use no other library and no estimate of an
/// elementary function.
pub fn assert_amd_code_is_whole(calls: &[Call]) {
    let (report, assembly) = link(&module(calls, "amdgcn"), "amdgcn", "output.s");
    assert!(!report.contains("could not"), "{report}");
    for instruction in ["v_sin_", "v_cos_", "v_exp_", "v_log_", "s_trap"] {
        assert!(!assembly.contains(instruction), "{instruction}");
    }
    let scratch = Scratch::new();
    scratch.write("run.s", &assembly);
    let undefined = scratch.run(
        "llvm-mc-22 -triple amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj run.s -o run.o
         llvm-nm-22 --undefined-only run.o",
    );
    assert_eq!(undefined, "");
}
