//! `devmath-link`: puts devmath's functions in the place of a module's `frem` instructions, math
//! intrinsics and math library calls, and compiles the result for a GPU or a CPU.

mod adapter;
mod audit;
mod cpu;
mod guard;
mod input;
mod inspect;
mod intrinsics;
mod library;
mod names;
mod narrow;
mod newer;
mod output;
mod place;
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
use devmath_compiler::llvm::Unit;
use inkwell::context::Context;
use output::Format;
use patharg::{InputArg, OutputArg};
use replace::Replacer;
use report::Dependences;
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
    #[arg(short, long, required_unless_present = "check")]
    output: Option<OutputArg>,
    /// Write nothing, list what depends on the device, and exit with 1 if anything does
    #[arg(long, conflicts_with = "output")]
    check: bool,
    /// Remove what depends on the device: fast-math flags, contraction, flushing and
    /// approximate instructions. What cannot be removed is an error
    #[arg(long)]
    reproducible: bool,
    /// Take the correctly rounded form of each function that has one
    #[arg(long)]
    rounded: bool,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    use Target::*;
    const ALL: [Target; 5] = [Nvptx64, Amdgcn, Spirv64, X86_64, Aarch64];
    PossibleValuesParser::new(ALL.map(Target::name)).try_map(|name| {
        ALL.into_iter().find(|target| target.name() == name).ok_or("unknown target")
    })
}

/// The status of `--check` for a module that depends on the device.
const DEPENDS: u8 = 1;

fn main() -> ExitCode {
    let (arguments, context) = (Arguments::parse(), Context::create());
    let status = match &arguments.output {
        Some(output) => link(&context, &arguments, output).map(|()| 0),
        None => check(&context, &arguments),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        guard::FAILURE
    }))
}

fn read<'c>(
    context: &'c Context,
    Arguments { input, target, cpu, .. }: &Arguments,
) -> Result<Unit<'c>> {
    guard::install(context, &format!("{input:#}"));
    input::read(context, input, *target, cpu.as_deref())
}

/// Replaces the calls and optimises. The audit comes before the intrinsics are replaced, to see
/// them as the input has them.
fn replace_and_audit<'a, 'c>(
    unit: &'a Unit<'c>,
    arguments: &Arguments,
) -> Result<(Replacer<'a, 'c>, Dependences)> {
    let mut replacer = Replacer::new(unit, arguments.target, arguments.rounded);
    replacer.replace_library_calls()?;
    let mut dependences = audit::run(&mut replacer, arguments.reproducible)?;
    // Calls go first, or the optimiser would evaluate some with this machine's math library.
    replacer.replace_calls()?;
    // This folds constant and integer remainders, and brings nested ones together.
    unit.run("default<O2>")?;
    if arguments.target == Target::Spirv64 {
        // It also narrows a division of widened numbers, which is then no longer exact.
        dependences.add_new(audit::run(&mut replacer, arguments.reproducible)?);
    }
    Ok((replacer, dependences))
}

fn check(context: &Context, arguments: &Arguments) -> Result<u8> {
    let (_, dependences) = replace_and_audit(&read(context, arguments)?, arguments)?;
    // A reader who has closed the pipe still gets the status.
    let _ = match dependences.is_empty() {
        true => writeln!(io::stdout(), "nothing depends on the device"),
        false => write!(io::stdout(), "{dependences}"),
    };
    Ok(if dependences.is_empty() { 0 } else { DEPENDS })
}

fn link(context: &Context, arguments: &Arguments, output: &OutputArg) -> Result<()> {
    let Arguments { input, target, reproducible, .. } = arguments;
    if let (Some(input), Some(output)) = (input.path_ref(), output.path_ref()) {
        let is_same = output::is_same_file(input, output);
        ensure!(!is_same, "the output would overwrite the input, {}", input.display());
    }
    let format = Format::choose(output, *target)?;
    // Under any name, the standard output is neither replaced nor mixed with the report.
    let is_stdout = |path: &PathBuf| output::is_same_file(path, "/dev/stdout".as_ref());
    let output = if output.path_ref().is_some_and(is_stdout) { &OutputArg::Stdout } else { output };
    let unit = read(context, arguments)?;

    let (mut replacer, dependences) = replace_and_audit(&unit, arguments)?;
    ensure!(
        !reproducible || dependences.is_empty(),
        "--reproducible cannot remove these from {input:#}:\n{}",
        dependences.to_string().trim_end()
    );
    replacer.replace_calls()?;
    replacer.replace_frem()?;
    replacer.simplify_remainders()?;
    let report = replacer.finish()?;
    // The list is only a courtesy to a reader who has closed the pipe.
    let _ = match output.is_stdout() {
        true => write!(io::stderr(), "{report}{dependences}"),
        false => write!(io::stdout(), "{report}{dependences}"),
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
