//! Finds the case on which a kernel fails. A trap ends a real GPU's context, so the search runs the
//! same PTX in the simulator.

use crate::backends::sim_gpu::{BATCH, SimGpu};
use crate::backends::{gpu::Gpu, launch::DeviceTable};
use crate::model::number;
use anyhow::{Error, Result};
use devmath::catalog::Instance;
use devmath_ctest::table::Table;
use std::fmt;

/// The context of an error that one case causes.
#[derive(Debug)]
pub struct Fault {
    /// The place of the case in its batch. The kernel survives all before it.
    row: usize,
    inputs: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "it stops at {}", self.inputs)
    }
}

impl Fault {
    /// The fault of the case in this `row` of `table`.
    pub fn at(Instance { function, signature }: Instance, table: &Table, row: usize) -> Fault {
        let (case, _) = table.row(row);
        Fault { row, inputs: number::describe(function.argument_names, signature.arguments, &case) }
    }

    /// What `run` makes of the cases before the one that caused `error`, given their count. That is
    /// nothing if no case caused it, or if the device did not survive it.
    pub fn before<T: Default>(error: &Error, run: impl FnOnce(usize) -> Result<T>) -> T {
        let fault = error.downcast_ref::<Fault>().filter(|fault| fault.row > 0);
        fault.and_then(|fault| run(fault.row).ok()).unwrap_or_default()
    }

    /// The first case of `table` on which `kernel` fails, with approximations erring in this `way`.
    pub fn find(
        ptx: &str,
        kernel: &str,
        way: usize,
        instance: Instance,
        table: &Table,
    ) -> Option<Fault> {
        let (gpu, signature) = (&mut SimGpu::default(), instance.signature);
        gpu.perturb(way);
        let kernel = gpu.load(ptx, kernel).ok()?;
        let device = DeviceTable::allocate(gpu, signature, BATCH).ok()?;
        let mut fails = |start: usize, end: usize| {
            let cases = Vec::from_iter((start..end).map(|row| table.row(row).0));
            device.apply(gpu, kernel, &mut Table::of_cases(signature, &cases), &[]).is_err()
        };
        let batch = |start: usize| (start, table.rows().min(start + BATCH));
        let mut batches = (0..table.rows()).step_by(BATCH).map(batch);
        let (mut row, mut end) = batches.find(|&(start, end)| fails(start, end))?;
        // An endless loop is slow to show, and is often on every case.
        let mut middle = row + 1;
        while end - row > 1 {
            *(if fails(row, middle) { &mut end } else { &mut row }) = middle;
            middle = row.midpoint(end);
        }
        fails(row, end).then(|| Fault::at(instance, table, row))
    }
}
