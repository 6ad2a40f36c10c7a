//! `devmath-link`: puts devmath's functions in the place of a module's `frem` instructions, math
//! intrinsics and math library calls, and compiles the result for a GPU or a CPU.

mod adapter;
mod cpu;
mod guard;
mod input;
mod inspect;
mod intrinsics;
mod library;
mod names;
mod narrow;
mod output;
mod processor;
mod remainders;
mod replace;
mod report;
mod routines;
mod signs;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use devmath_compiler::Target;
use inkwell::context::Context;
use output::Format;
use patharg::{InputArg, OutputArg};
use replace::Replacer;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Links devmath into LLVM IR, in place of frem, math intrinsics and math library calls.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  devmath-link kernel.ll --target nvptx64 -o kernel.ptx"
)]
struct Arguments {
    /// LLVM IR, as text or bitcode; - is the standard input
    input: InputArg,
    /// The kind of GPU or CPU
    #[arg(long, value_parser = targets())]
    target: Target,
    /// The processor, such as sm_90, gfx1100 or znver4 [default: the input's, or else sm_75,
    /// gfx90a, x86-64-v3 or generic]
    #[arg(long, value_name = "NAME")]
    cpu: Option<String>,
    /// Where to write: .ll for IR, .bc for bitcode, .o for a CPU's object file, or else PTX,
    /// SPIR-V or assembly; - is the standard output
    #[arg(short, long)]
    output: OutputArg,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    use Target::*;
    const ALL: [Target; 5] = [Nvptx64, Amdgcn, Spirv64, X86_64, Aarch64];
    PossibleValuesParser::new(ALL.map(Target::name)).try_map(|name| {
        ALL.into_iter().find(|target| target.name() == name).ok_or("unknown target")
    })
}

fn main() -> ExitCode {
    match link(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(guard::FAILURE)
        }
    }
}

fn link(Arguments { input, target, cpu, output }: &Arguments) -> Result<()> {
    if let (Some(input), Some(output)) = (input.path_ref(), output.path_ref()) {
        let is_same = output::is_same_file(input, output);
        ensure!(!is_same, "the output would overwrite the input, {}", input.display());
    }
    let format = Format::choose(output, *target)?;
    // Under any name, the standard output is neither replaced nor mixed with the report.
    let is_stdout = |path: &PathBuf| output::is_same_file(path, "/dev/stdout".as_ref());
    let output = if output.path_ref().is_some_and(is_stdout) { &OutputArg::Stdout } else { output };
    let context = Context::create();
    guard::install(&context, &format!("{input:#}"));
    let unit = input::read(&context, input, *target, cpu.as_deref())?;

    let mut replacer = Replacer::new(&unit, *target);
    // Calls go first, or the optimiser would evaluate some with this machine's math library.
    replacer.replace_calls()?;
    // This folds constant and integer remainders, and brings nested ones together.
    unit.run("default<O2>")?;
    replacer.replace_calls()?;
    replacer.replace_frem()?;
    replacer.simplify_remainders()?;
    let report = replacer.finish()?;
    // The list is only a courtesy to a reader who has closed the pipe.
    let _ = match output.is_stdout() {
        true => write!(io::stderr(), "{report}"),
        false => write!(io::stdout(), "{report}"),
    };

    if !matches!(format, Format::Ir | Format::Bitcode) {
        report.check_refusals()?;
    }
    if *target == Target::Spirv64 {
        output::forbid_contraction(&unit)?;
    }
    let contents = format.emit(unit)?;
    output::write(output, &contents).with_context(|| format!("cannot write {output:#}"))
}
