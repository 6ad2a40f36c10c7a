//! Programs that fill in tables in a process of their own, and their comparison with the digests.

#[path = "../../../kernels/tests/digests/hash.rs"]
mod hash;

use super::run;
use crate::Folder;
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, LETTERS};
use devmath_ctest::column::{COLUMNS, RESULTS};
use devmath_ctest::table::Table;
use host::backends::c_harness::{self, NATIVE};
use host::model::subject::Subject;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::HashSet;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

const DIGESTS: &str = include_str!("../../../kernels/tests/digests.tsv");
pub const MAIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/package/sources/program.c");

/// A program that has the function `apply` for some instances.
pub struct Program {
    pub folder: Folder,
    instances: Vec<Instance>,
    command: String,
}

/// Source that calls each of the header's functions in a loop.
pub fn loops(instances: &[Instance]) -> String {
    let subjects = Vec::from_iter(instances.iter().copied().map(Subject::ours));
    c_harness::loops("", &subjects, |_, _| unreachable!("none is native"))
}

/// The same for what `call` makes of each instance and its arguments, after `prelude`.
pub fn loops_of(
    prelude: &str,
    instances: &[Instance],
    call: impl Fn(Instance, &str) -> String,
) -> String {
    let subjects = Vec::from_iter(instances.iter().map(|&it| Subject::new(it, NATIVE)));
    c_harness::loops(prelude, &subjects, call)
}

/// Source that calls each array function once.
pub fn arrays(instances: &[Instance]) -> String {
    let case = |(which, instance): (usize, &Instance)| {
        let (signature, symbol) = (instance.signature, instance.symbol(DEFAULT_IMPLEMENTATION));
        let inputs = LETTERS[..signature.arguments.len()].join(", ");
        let call = match signature.results {
            [Type::Bool] => format!(
                "int *truths = __builtin_malloc(rows * sizeof(int)); {symbol}_array({inputs}, truths, rows);
                 while (rows--) ((char *)r)[rows] = truths[rows] == 1;"
            ),
            [_] => format!("{symbol}_array({inputs}, r, rows);"),
            _ => format!("{symbol}_array({inputs}, r, s, rows);"),
        };
        format!("case {which}: {{ {call} }} break;\n")
    };
    format!(
        "#define DEVMATH_LIBRARY\n{}
         void apply(void *a, void *b, void *c, void *d, void *r, void *s, unsigned rows, unsigned which) {{
             switch (which) {{ {} }}
         }}",
        device::HEADER,
        instances.iter().enumerate().map(case).join(""),
    )
}

impl Program {
    /// `command` names the file `source` as `{}`.
    pub fn build(instances: &[Instance], source: (&str, String), command: &str) -> Program {
        let folder = Folder::new();
        folder.write(source.0, source.1);
        let [input, output] = [source.0, "program"].map(|it| folder.path(it).display().to_string());
        run(&format!("{} -o {output}", command.replace("{}", &format!("{input} {MAIN}"))));
        Program { folder, instances: instances.to_vec(), command: command.to_owned() }
    }

    pub fn of_c(instances: &[Instance], source: String, command: &str) -> Program {
        Program::build(instances, ("apply.c", source), command)
    }

    /// The functions that it calls or jumps to, by the `objdump` of its target.
    pub fn callees(&self, objdump: &str) -> HashSet<String> {
        let listing = run(&format!("{objdump} -d {}", self.folder.path("program").display()));
        let is_branch =
            |line: &&str| ["\tcall", "\tjmp", "\tbl\t"].iter().any(|it| line.contains(it));
        let name = |line: &str| Some(line.split_once('<')?.1.split(['@', '>']).next()?.to_owned());
        listing.lines().filter(is_branch).filter_map(name).collect()
    }

    /// Runs it after the words of `env` in `launcher`.
    pub fn fill(&self, launcher: &str, which: usize, table: &mut Table) {
        let sizes = table.signature().column_sizes();
        let numbers = [which, table.rows()].into_iter().chain(sizes).map(|it| it.to_string());
        let mut command = Command::new("env");
        command.args(launcher.split_whitespace()).arg(self.folder.path("program")).args(numbers);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let written = (0..RESULTS).try_for_each(|column| input.write_all(table.bytes(column)));
        let read = (RESULTS..COLUMNS).try_for_each(|column| output.read_exact(table.bytes(column)));
        let status = child.wait().unwrap();
        let instance = self.instances[which];
        assert!(
            written.and(read).is_ok() && status.success(),
            "{launcher} {}: {instance}: {status}",
            self.command
        );
    }

    /// The instances whose results differ from their digests.
    pub fn differences(&self, launcher: &str) -> Vec<String> {
        let differs = |(which, &instance): (usize, &Instance)| {
            let Instance { function, signature } = instance;
            let mut table = Table::of_cases(signature, &Vec::from_iter(hash::cases(signature)));
            self.fill(launcher, which, &mut table);
            let hash = hash::hash(signature, (0..table.rows()).map(|row| table.row(row).1));
            let line = format!("{}\t{}\t{hash:016x}", function.name, signature.ty);
            (!DIGESTS.lines().contains(&&*line)).then(|| instance.to_string())
        };
        self.instances.par_iter().enumerate().filter_map(differs).collect()
    }

    #[track_caller]
    pub fn assert_digests(&self, launcher: &str) {
        let differences = self.differences(launcher);
        assert!(differences.is_empty(), "{launcher} {}: {differences:?}", self.command);
    }
}

/// Those of `instances` that have a digest.
pub fn reproducible(instances: impl Iterator<Item = Instance>) -> Vec<Instance> {
    instances.filter(|instance| instance.function.bound.is_reproducible()).collect()
}
