//! `devmath-link`: puts devmath's functions in the place of a module's `frem` instructions, math
//! intrinsics and math library calls, and compiles the result for a GPU.

mod adapter;
mod input;
mod inspect;
mod names;
mod output;
mod remainders;
mod replace;
mod report;
mod to_integer;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use devmath_compiler::Target;
use inkwell::context::Context;
use output::Format;
use patharg::{InputArg, OutputArg};
use replace::Replacer;
use std::io::{self, Write};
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
    /// The kind of GPU
    #[arg(long, value_parser = targets())]
    target: Target,
    /// The processor, such as sm_90 or gfx1100 [default: the input's, or else sm_75 or gfx90a]
    #[arg(long, value_name = "NAME")]
    cpu: Option<String>,
    /// Where to write: .ll for IR, .bc for bitcode, or else PTX, AMD assembly or SPIR-V;
    /// - is the standard output
    #[arg(short, long)]
    output: OutputArg,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::PUBLISHED.map(Target::name)).try_map(|name| {
        Target::PUBLISHED.into_iter().find(|target| target.name() == name).ok_or("unknown target")
    })
}

fn main() -> ExitCode {
    match link(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn link(Arguments { input, target, cpu, output }: &Arguments) -> Result<()> {
    if let (Some(input), Some(output)) = (input.path_ref(), output.path_ref()) {
        let is_same = same_file::is_same_file(input, output).unwrap_or(false);
        ensure!(!is_same, "the output would overwrite the input, {}", input.display());
    }
    let format = Format::choose(output, *target)?;
    let context = Context::create();
    output::stop_on_errors(&context);
    let unit = input::read(&context, input, *target, cpu.as_deref())?;

    let mut replacer = Replacer::new(&unit, *target);
    // Calls go first, or the optimiser would evaluate some with this machine's math library.
    replacer.replace_calls()?;
    // This folds constant and integer remainders, and brings nested ones together.
    unit.run("default<O2>")?;
    replacer.replace_calls()?;
    replacer.replace_frem()?;
    replacer.expand_roundings()?;
    replacer.simplify_remainders()?;
    let report = replacer.finish()?;
    // The list is only a courtesy to a reader who has closed the pipe.
    let _ = match output.is_stdout() {
        true => write!(io::stderr(), "{report}"),
        false => write!(io::stdout(), "{report}"),
    };

    let has_frem = report.leaves_frem && !matches!(format, Format::Ir | Format::Bitcode);
    ensure!(!has_frem, "an frem is left, which the back end would not compute exactly");
    let contents = format.emit(unit)?;
    output.write(contents).with_context(|| format!("cannot write {output:#}"))
}
