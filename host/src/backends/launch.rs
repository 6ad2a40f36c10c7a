//! The one launch path, shared by every kind of device: the built-in modules, and their tables.

use crate::backends::gpu::{BLOCK_THREADS, Gpu, KernelId};
use crate::model::subject::Subject;
use anyhow::{Context, Result, ensure};
use devmath::catalog::{Instance, Signature};
use devmath_ctest::column::{COLUMNS, GROUP, RESULTS};
use devmath_ctest::table::Table;
use devmath_ctest::{Case, Results};
use std::ops::Range;

pub(super) fn module(name: &str) -> Option<&'static str> {
    device::TESTER_MODULES.iter().find(|(known, _)| *known == name).map(|(_, ptx)| *ptx)
}

pub(super) fn stem(kernel: &str, instance: Instance) -> String {
    format!("{kernel}_{}_{}", instance.function.name, instance.signature.ty)
}

/// The implementations of `instance` that are built in as PTX, ours first.
pub fn implementations(instance: Instance) -> Vec<&'static str> {
    let prefix = stem("apply", instance) + "_";
    device::TESTER_MODULES.iter().filter_map(|(name, _)| name.strip_prefix(&prefix)).collect()
}

/// The PTX in which the harness kernel `kernel` calls `subject`.
pub fn harness(
    kernel: &str,
    Subject { instance, implementation }: &Subject,
) -> Result<&'static str> {
    module(&format!("{}_{implementation}", stem(kernel, *instance))).with_context(|| {
        format!(
            "{instance} has no implementation `{implementation}` in this build, only: {}. \
             libdevice and libclc are built in where they are installed",
            implementations(*instance).join(", ")
        )
    })
}

/// The blocks that `rows` cases need, at `per_thread` cases a thread.
pub(super) fn blocks(rows: usize, per_thread: usize) -> u32 {
    rows.div_ceil(per_thread * BLOCK_THREADS as usize).max(1) as u32
}

/// The columns of a [`Table`] in device memory.
#[derive(Clone, Copy)]
pub struct DeviceTable {
    pub addresses: [u64; COLUMNS],
    /// The element size of each column.
    pub sizes: [usize; COLUMNS],
    pub(super) capacity: usize,
}

impl DeviceTable {
    /// Room for at least `rows` cases.
    pub fn allocate(gpu: &mut dyn Gpu, signature: &Signature, rows: usize) -> Result<DeviceTable> {
        let (sizes, capacity) = (signature.column_sizes(), rows.next_power_of_two().max(GROUP));
        let mut addresses = [0; COLUMNS];
        for (address, bytes) in addresses.iter_mut().zip(sizes).filter(|(_, bytes)| *bytes > 0) {
            *address = gpu.allocate(capacity * bytes)?;
        }
        Ok(DeviceTable { addresses, sizes, capacity })
    }

    /// Those of `columns` that the function has.
    pub fn present(self, columns: Range<usize>) -> impl Iterator<Item = usize> {
        columns.filter(move |&column| self.sizes[column] > 0)
    }

    /// Copies the table's arguments to the first rows.
    pub fn upload(self, gpu: &mut dyn Gpu, table: &mut Table) -> Result<()> {
        self.present(0..RESULTS)
            .try_for_each(|column| gpu.write(self.addresses[column], table.bytes(column)))?;
        self.pad(gpu, table.rows())
    }

    /// Fills the last group with copies of the last case, so that no other arguments are run.
    pub(super) fn pad(self, gpu: &mut dyn Gpu, rows: usize) -> Result<()> {
        for column in self.present(0..RESULTS) {
            let bytes = self.sizes[column];
            let address = |row: usize| self.addresses[column] + (row * bytes) as u64;
            for row in rows..rows.next_multiple_of(GROUP) {
                gpu.copy(address(row), address(rows - 1), bytes)?;
            }
        }
        Ok(())
    }

    /// Launches a harness kernel on the first `rows` cases.
    pub fn launch(
        self,
        gpu: &mut dyn Gpu,
        kernel: KernelId,
        rows: usize,
        more: &[u64],
    ) -> Result<()> {
        let parameters = [&self.addresses[..], &[rows.div_ceil(GROUP) as u64], more].concat();
        gpu.launch(kernel, blocks(rows, GROUP), &parameters)
    }

    /// Fills in the table's results with a harness kernel.
    pub fn apply(
        self,
        gpu: &mut dyn Gpu,
        kernel: KernelId,
        table: &mut Table,
        more: &[u64],
    ) -> Result<()> {
        ensure!(table.rows() <= self.capacity, "the device has no room for {} cases", table.rows());
        self.upload(gpu, table)?;
        self.launch(gpu, kernel, table.rows(), more)?;
        self.download(gpu, RESULTS, table)
    }

    /// Copies the first rows to the table, in the columns from `first` on.
    pub(super) fn download(self, gpu: &mut dyn Gpu, first: usize, table: &mut Table) -> Result<()> {
        (self.present(first..self.sizes.len()))
            .try_for_each(|column| gpu.read(self.addresses[column], table.bytes(column)))
    }

    pub(super) fn row(self, gpu: &mut dyn Gpu, index: u32) -> Result<(Case, Results)> {
        let mut values = [[0; 8]; COLUMNS];
        for column in self.present(0..values.len()) {
            let bytes = self.sizes[column];
            let address = self.addresses[column] + u64::from(index) * bytes as u64;
            gpu.read(address, &mut values[column][..bytes])?;
        }
        let [case @ .., first, second] = values.map(u64::from_le_bytes);
        Ok((case, [first, second]))
    }
}
