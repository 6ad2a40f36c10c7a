//! `host`, as people use it on their own code and files.

mod approximations;
mod bench;
mod cases;
mod destinations;
mod devices;
mod foreign;
mod layers;
mod long_runs;
mod measurements;
mod remquo;
mod reports;
mod result_files;
mod rounding;
mod rules;
mod shared;
mod toolchains;

use crate::{Finished, Folder, finish};

/// A few thousand cases of `remquo`, with quotients of many bits.
const SMALL: &str = "bruteforce remquo --range 1000..1000.25 --fix y=0.7";
/// The fault of keeping three bits of the quotient, as text to replace.
const THREE_BITS: (&str, &str) = (", 127;", ", 7;");

#[test]
fn unknown_names_get_a_suggestion() {
    let folder = Folder::new();
    folder.refuses("bruteforce remqou", "did you mean `remquo`?");
    folder.refuses("eval remquo 1 2 --type double", "did you mean `f64`?");
    folder.refuses("bruteforce remquo --impl libdevise", "did you mean `libdevice`?");
    folder.refuses("bruteforce remquo --backend cdua", "cuda");
    folder.refuses("bruteforce remquo --ftz --backend cpu", "--ftz needs --rules cts");
}

#[test]
fn the_examples_in_the_help_parse_and_completions_know_the_functions() {
    use clap::Parser;
    let folder = Folder::new();
    for command in ["", "bruteforce", "eval", "bench", "merge"] {
        let help = folder.run(&format!("{command} --help")).stdout;
        for line in help.split_once("Examples:\n").unwrap().1.lines() {
            let example = line.trim().split("  ").next().unwrap().replace(" -1", " 1");
            let parsed = host::commands::cli::Cli::try_parse_from(shlex::split(&example).unwrap());
            assert!(parsed.is_ok(), "{example}");
        }
    }
    for shell in ["bash", "zsh"] {
        let script = folder.run(&format!("completions {shell}")).stdout;
        assert!(["remquo", "bf16", "--symbol"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let folder = Folder::new();
    let small = format!("{SMALL} --backend cpu");
    for arguments in ["list", "eval remquo 7 2 --backend cpu", "completions bash", &small] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let closed = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&closed.stderr), "", "{arguments}");

        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let Finished { status, stderr, .. } = finish(folder.command(arguments).stdout(full));
        assert!(status == 2 && stderr.contains("No space left"), "{arguments}: {stderr}");
    }
}
