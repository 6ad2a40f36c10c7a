//! An OpenCL device behind the trait that the launch path uses.

use crate::backends::gpu::{BLOCK_THREADS, Gpu, KernelId};
use anyhow::{Context as _, Result, anyhow};
use devmath_ctest::column::GROUP;
use opencl3::command_queue::{CommandQueue, enqueue_copy_buffer};
use opencl3::context::Context;
use opencl3::error_codes::ClError;
use opencl3::event::Event;
use opencl3::kernel::{Kernel, create_kernel};
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::{self, Program};
use opencl3::types::{CL_BLOCKING, cl_mem, cl_program};
use std::ffi::CString;
use std::ptr::{null, null_mut};
use std::sync::Arc;

/// OpenCL has buffers instead of addresses. Ours hold a buffer's number above an offset.
const OFFSET_BITS: u32 = 40;
/// A kernel takes this many buffers, or all its parameters if it has fewer, and then `uint`s.
const BUFFERS: usize = devmath_ctest::column::COLUMNS;

/// A built or linked program. opencl3's `Program::link` passes a program in the context's place,
/// and its type cannot take over the result of a correct call.
pub struct Executable(cl_program);

// SAFETY: OpenCL's programs may be used from any thread.
unsafe impl Send for Executable {}

impl Drop for Executable {
    fn drop(&mut self) {
        // SAFETY: this value holds one reference.
        unsafe { program::release_program(self.0) }.ok();
    }
}

/// A device, and the options that programs are built with for it.
pub struct Compiler {
    pub context: Context,
    pub options: String,
}

impl Compiler {
    pub fn build(&self, source: &str) -> Result<Executable> {
        let mut program = Program::create_from_source(&self.context, source)?;
        let built = program.build(self.context.devices(), &self.options);
        built.map_err(|code| self.failure(&program, code))?;
        // SAFETY: the program is alive.
        unsafe { program::retain_program(program.get()) }.map_err(ClError)?;
        Ok(Executable(program.get()))
    }

    /// Readies a program for [`Compiler::link`].
    pub fn compile(&self, mut program: Program) -> Result<Program> {
        let compiled = program.compile(self.context.devices(), &self.options, &[], &[]);
        compiled.map_err(|code| self.failure(&program, code))?;
        Ok(program)
    }

    pub fn link(&self, parts: [&Program; 2]) -> Result<Executable> {
        let (context, parts) = (&self.context, parts.map(Program::get));
        // SAFETY: the programs and the device are this context's.
        let linked = unsafe {
            program::link_program(context.get(), context.devices(), c"", &parts, None, null_mut())
        };
        linked.map(Executable).map_err(ClError).context("the device cannot link the SPIR-V module")
    }

    fn failure(&self, program: &Program, code: ClError) -> anyhow::Error {
        let log = program.get_build_log(self.context.default_device()).unwrap_or_default();
        let lines: Vec<&str> = log.trim().lines().take(12).collect();
        anyhow!("the device's compiler fails with {code}:\n{}", lines.join("\n"))
    }
}

/// One in-order queue, with its kernels and buffers.
pub struct Queue {
    compiler: Arc<Compiler>,
    queue: CommandQueue,
    kernels: Vec<Kernel>,
    buffers: Vec<Buffer<u8>>,
}

impl Queue {
    pub(super) fn new(compiler: Arc<Compiler>) -> Result<Queue> {
        let queue = CommandQueue::create_default(&compiler.context, 0)
            .context("cannot make an OpenCL queue")?;
        Ok(Queue { compiler, queue, kernels: Vec::new(), buffers: Vec::new() })
    }

    pub(super) fn adopt(&mut self, program: &Executable, name: &str) -> Result<KernelId> {
        let kernel = create_kernel(program.0, &CString::new(name)?).map_err(ClError);
        self.kernels
            .push(Kernel::new(kernel.with_context(|| format!("cannot load kernel {name}"))?));
        Ok(KernelId(self.kernels.len() - 1))
    }

    /// Null for address 0.
    fn handle(&self, address: u64) -> cl_mem {
        if address == 0 { null_mut() } else { self.buffers[place(address).0].get() }
    }
}

/// The index of the buffer, and the offset in it.
fn place(address: u64) -> (usize, usize) {
    ((address >> OFFSET_BITS) as usize - 1, (address % (1 << OFFSET_BITS)) as usize)
}

impl Gpu for Queue {
    /// Here the module is OpenCL C.
    fn load(&mut self, source: &str, name: &str) -> Result<KernelId> {
        self.adopt(&self.compiler.build(source)?, name)
    }

    fn allocate(&mut self, bytes: usize) -> Result<u64> {
        // SAFETY: the buffer uses no memory of ours.
        let buffer =
            unsafe { Buffer::create(&self.compiler.context, CL_MEM_READ_WRITE, bytes, null_mut()) };
        self.buffers
            .push(buffer.with_context(|| format!("cannot allocate {bytes} bytes on the device"))?);
        Ok((self.buffers.len() as u64) << OFFSET_BITS)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        let (queue, (index, at)) = (&self.queue, place(address));
        let buffer = &mut self.buffers[index];
        // SAFETY: the copy ends before the call returns, and OpenCL checks its bounds.
        let event = unsafe { queue.enqueue_write_buffer(buffer, CL_BLOCKING, at, bytes, &[]) };
        event.map(drop).context("cannot copy to the device")
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        let (queue, (index, at)) = (&self.queue, place(address));
        let buffer = &self.buffers[index];
        // SAFETY: as for `write`.
        let event = unsafe { queue.enqueue_read_buffer(buffer, CL_BLOCKING, at, bytes, &[]) };
        event.map(drop).context("cannot copy from the device")
    }

    fn copy(&mut self, to: u64, from: u64, bytes: usize) -> Result<()> {
        let (queue, source, target) = (self.queue.get(), self.handle(from), self.handle(to));
        // SAFETY: the buffers are alive, and OpenCL checks the bounds.
        let event = unsafe {
            enqueue_copy_buffer(queue, source, target, place(from).1, place(to).1, bytes, 0, null())
        };
        event.map(Event::new).map(drop).map_err(ClError).context("cannot copy on the device")
    }

    /// Each thread of the launch path is a group of work-items, with one case each.
    /// Parameters that are left out are 0.
    fn launch(&mut self, kernel: KernelId, blocks: u32, parameters: &[u64]) -> Result<()> {
        let kernel = &self.kernels[kernel.0];
        let items = (blocks * BLOCK_THREADS) as usize * GROUP;
        // SAFETY: OpenCL checks the size of each parameter, and our kernels stay in their buffers.
        unsafe {
            for index in 0..kernel.num_args()? as usize {
                let word = parameters.get(index).copied().unwrap_or(0);
                match index < BUFFERS {
                    true => kernel.set_arg(index as u32, &self.handle(word))?,
                    false => kernel.set_arg(index as u32, &(word as u32))?,
                }
            }
            // One size of work-group, since a driver may compile the kernel again for each.
            let group = kernel.get_work_group_size(self.compiler.context.default_device())?;
            let group = 1 << group.min(BLOCK_THREADS as usize).ilog2();
            self.queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &items, &group, &[])
        }
        .map(drop)
        .context("cannot launch a kernel")
    }

    fn synchronise(&mut self) -> Result<()> {
        self.queue.finish().context("a kernel failed on the device")
    }
}
