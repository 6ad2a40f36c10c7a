//! The outside tools that the routes are tried with.

use libloading::Library;
use std::ffi::{CStr, c_char, c_void};
use std::path::{Path, PathBuf};
use std::{env, fs, ptr};
use tempfile::TempDir;

pub fn artifacts() -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_devmath-link")).with_file_name("devmath")
}

/// A directory in which commands run. They find the artifacts in `$ARTIFACTS` and the examples
/// in `$EXAMPLES`.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).expect(name)
    }

    /// What the shell `script` prints, whether it succeeds or fails.
    pub fn try_run(&self, script: &str) -> Result<String, String> {
        let command = duct::cmd!("bash", "-euc", script)
            .dir(self.0.path())
            .env("ARTIFACTS", artifacts())
            .env("EXAMPLES", concat!(env!("CARGO_MANIFEST_DIR"), "/../examples"))
            .env("TRITON_CACHE_DIR", self.0.path());
        let output = command.stderr_to_stdout().stdout_capture().unchecked().run().unwrap();
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    pub fn run(&self, script: &str) -> String {
        self.try_run(script).unwrap_or_else(|message| panic!("{script}\n{message}"))
    }

    /// The sm_90 instructions in a cubin, without the padding.
    pub fn machine_instructions(&self, cubin: &str) -> usize {
        let listing = self.run(&format!("nvdisasm --print-code {cubin}"));
        let lines = listing.lines().filter(|line| line.trim_start().starts_with("/*"));
        lines.filter(|line| !line.contains("NOP")).count()
    }
}

/// `ir` with the layout and the version that libNVVM asks for.
pub fn for_nvvm(ir: &str) -> String {
    let layout = device::NVPTX64_IR.lines().find(|line| line.contains("datalayout")).unwrap();
    format!("{layout}\n{ir}!nvvmir.version = !{{!0}}\n!0 = !{{i32 2, i32 0}}")
}

/// The PTX that NVIDIA's libNVVM makes of `modules`, which contracts by default.
pub fn libnvvm(modules: &[impl AsRef<[u8]>], options: &[&CStr]) -> String {
    type Program = *mut c_void;
    let path = Path::new(&env::var("CUDA_PATH").unwrap()).join("nvvm/lib64/libnvvm.so");
    // SAFETY: these are the signatures in nvvm.h, and each buffer has the size that was asked for.
    unsafe {
        let library = Library::new(path).unwrap();
        macro_rules! call {
            ($name:expr, $($argument:expr => $ty:ty),*) => {
                library.get::<unsafe extern "C" fn($($ty),*) -> i32>($name).unwrap()($($argument),*)
            };
        }
        let mut program = ptr::null_mut();
        call!("nvvmCreateProgram", &mut program => *mut Program);
        for module in modules.iter().map(AsRef::as_ref) {
            call!(
                "nvvmAddModuleToProgram",
                program => Program,
                module.as_ptr() => *const u8,
                module.len() => usize,
                c"module".as_ptr() => *const c_char
            );
        }
        let options: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let status = call!("nvvmCompileProgram", program => Program, options.len() as i32 => i32, options.as_ptr() => *const *const c_char);
        let getter = if status == 0 { "nvvmGetCompiledResult" } else { "nvvmGetProgramLog" };
        let mut size = 0;
        call!(format!("{getter}Size").as_str(), program => Program, &mut size => *mut usize);
        let mut bytes = vec![0; size];
        call!(getter, program => Program, bytes.as_mut_ptr() => *mut u8);
        let text = CStr::from_bytes_until_nul(&bytes).unwrap().to_string_lossy().into_owned();
        assert_eq!(status, 0, "{text}");
        text
    }
}
