//! A benchmark's passes over the functions.

use crate::backends::backend::Backend;
use crate::backends::choice::{BackendChoice, Selection};
use crate::backends::{launch::implementations, opencl::OpenCl};
use crate::model::benchmark::{Benchmark, Sheet};
use crate::running::bench::cuda_header::Programs;
use crate::running::bench::scope::{Interface::*, Scope};
use crate::running::bench::{amd, cpu, gpu, opencl};
use crate::running::progress::Progress;
use anyhow::{Context, Result, bail, ensure};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Mutex;

/// About how many times longer a timing takes than a count, for the estimate of the time left.
const TIMED_WORK: f64 = 4.0;

type Plot = fn(&Benchmark) -> Result<String>;

/// One pass over the functions.
enum Stage {
    Running(Box<dyn Backend>),
    Counting(amd::Tools),
}

impl Stage {
    fn name(&self) -> &'static str {
        match self {
            Stage::Running(backend) => backend.name(),
            Stage::Counting(_) => "amdgcn",
        }
    }

    fn device(&self) -> String {
        match self {
            Stage::Running(backend) => backend.device(),
            Stage::Counting(tools) => tools.description(),
        }
    }

    /// A timing needs the machine to itself, and a count does not.
    fn is_timed(&self) -> bool {
        matches!(self, Stage::Running(backend) if backend.name() != "sim")
    }

    fn work(&self) -> f64 {
        if self.is_timed() { TIMED_WORK } else { 1.0 }
    }

    /// Notes the implementations that `measure` would compare, where a plot can show them.
    fn foresee(&self, sheet: &mut Sheet, scope: &Scope) -> Result<()> {
        let Stage::Running(backend) = self else { return Ok(()) };
        if backend.name() == "cpu" {
            cpu::foresee(sheet, scope)?;
        } else if let Some(device) = OpenCl::of(&**backend) {
            let peer = opencl::peer(device, sheet.instance)?;
            sheet.foresee("compute-bound", [DEFAULT_IMPLEMENTATION].into_iter().chain(peer));
        } else if scope.has(Ptx) {
            sheet.foresee("compute-bound", implementations(sheet.instance));
        }
        Ok(())
    }

    fn measure(&self, sheet: &mut Sheet, scope: &Scope) -> Result<()> {
        let backend = match self {
            Stage::Counting(tools) => return tools.compare(sheet),
            Stage::Running(backend) if backend.name() == "cpu" => {
                return cpu::compare(sheet, scope);
            }
            Stage::Running(backend) => backend,
        };
        let mut sets = scope.input_sets(sheet.instance);
        if let Some(device) = OpenCl::of(&**backend) {
            return sets.try_for_each(|inputs| opencl::compare(device, sheet, inputs, scope.all));
        }
        let programs = (scope.all && scope.has(CudaHeader))
            .then(|| Programs::compile(sheet.instance, !self.is_timed()));
        let programs = sheet.admit("CUDA header", programs.transpose());
        sets.try_for_each(|inputs| {
            // A device's memory lives as long as it does, so each input set gets a new one.
            let device = &mut *backend.gpu(0).context("this backend cannot run PTX")??;
            if scope.has(Ptx) {
                gpu::compare(device, sheet, inputs, scope.all)?;
            }
            programs.iter().try_for_each(|programs| programs.compare(device, sheet, inputs))
        })
    }
}

fn stages(selection: &Selection, scope: &Scope, benchmark: &mut Benchmark) -> Result<Vec<Stage>> {
    let is_everywhere = scope.all && selection.backend == BackendChoice::Auto;
    let mut choices = match is_everywhere {
        true => vec![BackendChoice::Auto.for_ptx()?, BackendChoice::Cpu],
        false => vec![selection.backend],
    };
    choices.retain(|choice| match choice {
        BackendChoice::Cpu => [Header, Library, Scalar, Slices].into_iter().any(|it| scope.has(it)),
        BackendChoice::Opencl => scope.has(Header),
        _ => scope.has(Ptx) || scope.has(CudaHeader),
    });
    let is_counted = is_everywhere && scope.has(Amdgcn);
    ensure!(is_counted || !choices.is_empty(), "that --backend has no such --interface");
    let open = |choice| match choice {
        // Here --device is for the GPU's stage.
        BackendChoice::Cpu if is_everywhere && choices.len() > 1 => choice.open(),
        _ => selection.open(choice),
    };
    let mut stages: Vec<Stage> =
        choices.iter().copied().map(open).map_ok(Stage::Running).try_collect()?;
    if is_counted {
        match amd::Tools::find() {
            Ok(tools) => stages.push(Stage::Counting(tools)),
            Err(error) => drop(benchmark.not_run.insert(format!("OCML: {error:#}"))),
        }
    }
    Ok(stages)
}

/// The figures, and how many sheets an error cut short. Only a run of everything goes on after one.
///
/// If there is a `plot`, it first gets the rows that its functions will have, without their
/// figures, so that it can fail before anything is measured.
pub fn run(
    selection: &Selection,
    scope: &Scope,
    instances: &[Instance],
    plot: Option<(&[Instance], Plot)>,
) -> Result<(Benchmark, usize)> {
    let (mut benchmark, mut failures) = (Benchmark::default(), 0);
    let stages = stages(selection, scope, &mut benchmark)?;
    if let Some((plotted, plot)) = plot {
        let mut foreseen = Benchmark::default();
        for (stage, &instance) in stages.iter().cartesian_product(plotted) {
            let mut sheet = Sheet::new(instance, stage.name());
            stage.foresee(&mut sheet, scope)?;
            foreseen.results.extend(sheet.rows);
        }
        plot(&foreseen)?;
    }
    benchmark.backend = stages.iter().map(Stage::name).join(", ");
    benchmark.device = stages.iter().map(Stage::device).join("; ");

    let total = stages.iter().map(Stage::work).sum::<f64>() * instances.len() as f64;
    let progress = Mutex::new(Progress::new(total)?);
    let progress = || progress.lock().expect("no thread panics with the bar");
    for stage in &stages {
        let measure = |&instance: &Instance| -> Result<Sheet> {
            let (name, mut sheet) = (stage.name(), Sheet::new(instance, stage.name()));
            progress().begin(format!("{instance} on {name}"), 0.0);
            match stage.measure(&mut sheet, scope) {
                Err(error) if scope.all => sheet.fail(&error),
                outcome => outcome?,
            }
            progress().advance(stage.work());
            Ok(sheet)
        };
        let sheets: Result<Vec<_>> = match stage.is_timed() {
            true => instances.iter().map(measure).collect(),
            false => instances.par_iter().map(measure).collect(),
        };
        for sheet in sheets? {
            benchmark.results.extend(sheet.rows);
            benchmark.not_run.extend(sheet.not_run);
            failures += usize::from(sheet.has_failed);
        }
    }
    if benchmark.results.is_empty() {
        let none = "those functions and types have no peer in that interface";
        let reasons = benchmark.not_run.iter().join("; ");
        bail!("nothing was measured: {}", if reasons.is_empty() { none } else { &reasons });
    }
    Ok((benchmark, failures))
}
