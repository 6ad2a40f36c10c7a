//! The `cuda` backend: every NVIDIA GPU in the machine, through cust.

use super::gpu::{BLOCK_THREADS, Gpu, KernelId};
use super::gpu_worker::GpuWorker;
use super::{Backend, Worker};
use crate::subject::Subject;
use anyhow::{Context as _, Result, ensure};
use cust::context::{Context, CurrentContext};
use cust::device::Device;
use cust::error::CudaError;
use cust::memory::{CopyDestination, DeviceBuffer, DeviceSlice};
use cust::module::Module;
use cust::stream::{Stream, StreamFlags};
use cust::{CudaFlags, sys};
use std::ffi::{CStr, CString, c_void};

/// A driver that fails for any reason but the lack of a GPU is an error, not a fallback.
pub fn has_usable_gpu() -> Result<bool> {
    match cust::init(CudaFlags::empty()) {
        Err(CudaError::NoDevice) => Ok(false),
        other => other.map(|()| true).context("the CUDA driver does not start"),
    }
}

pub struct Cuda {
    /// Held for the whole run, because making a context takes longer than most sweeps.
    contexts: Vec<Context>,
    names: Vec<String>,
}

impl Cuda {
    pub fn open() -> Result<Cuda> {
        ensure!(has_usable_gpu()?, "the CUDA driver finds no GPU");
        let (mut contexts, mut names) = (Vec::new(), Vec::new());
        for device in Device::devices().context("cannot list the GPUs")? {
            let device = device.context("cannot list the GPUs")?;
            let name = device.name().context("cannot name a GPU")?;
            contexts.push(Context::new(device).with_context(|| format!("cannot open the {name}"))?);
            names.push(name);
        }
        Ok(Cuda { contexts, names })
    }

    fn open_gpu(&self, index: usize) -> Result<Box<dyn Gpu>> {
        CurrentContext::set_current(&self.contexts[index]).context("cannot select a GPU")?;
        // A blocking stream keeps its order with the copies, which use the default one.
        let stream =
            Stream::new(StreamFlags::DEFAULT, None).context("cannot make a CUDA stream")?;
        Ok(Box::new(CudaGpu { stream, kernels: Vec::new(), buffers: Vec::new() }))
    }
}

impl Backend for Cuda {
    fn name(&self) -> &'static str {
        "cuda"
    }

    fn device(&self) -> String {
        self.names.join(", ")
    }

    fn workers(&self) -> usize {
        self.contexts.len()
    }

    fn batch_size(&self) -> usize {
        // Hides the launches, in at most 512 MiB.
        1 << 24
    }

    fn gpu(&self, index: usize) -> Option<Result<Box<dyn Gpu>>> {
        Some(self.open_gpu(index))
    }

    fn worker(&self, index: usize, subject: &Subject) -> Result<Box<dyn Worker>> {
        GpuWorker::boxed(self.open_gpu(index)?, subject)
    }
}

struct CudaGpu {
    stream: Stream,
    kernels: Vec<(Module, String)>,
    buffers: Vec<DeviceBuffer<u8>>,
}

impl CudaGpu {
    fn slice(&self, address: u64, bytes: usize) -> Result<DeviceSlice<u8>> {
        let within = |buffer: &DeviceBuffer<u8>| {
            let offset = address.checked_sub(buffer.as_device_ptr().as_raw())? as usize;
            (offset + bytes <= buffer.len()).then(|| buffer.index(offset..offset + bytes))
        };
        self.buffers.iter().find_map(within).context("a copy is outside the GPU's buffers")
    }
}

impl Gpu for CudaGpu {
    fn load(&mut self, ptx: &str, name: &str) -> Result<KernelId> {
        let text = CString::new(ptx).context("the PTX has a zero byte")?;
        let module = Module::from_ptx_cstr(&text, &[]).with_context(|| {
            format!("the driver rejects the PTX of {name} ({})", compiler_log(&text))
        })?;
        self.kernels.push((module, name.to_owned()));
        Ok(KernelId(self.kernels.len() - 1))
    }

    fn allocate(&mut self, bytes: usize) -> Result<u64> {
        // SAFETY: any bits are a valid `u8`, and the host reads only what was written.
        let buffer = unsafe { DeviceBuffer::<u8>::uninitialized(bytes) }
            .with_context(|| format!("cannot allocate {bytes} bytes on the GPU"))?;
        let address = buffer.as_device_ptr().as_raw();
        self.buffers.push(buffer);
        Ok(address)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.slice(address, bytes.len())?.copy_from(bytes).context("cannot copy to the GPU")
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        self.synchronise()?;
        self.slice(address, bytes.len())?.copy_to(bytes).context("cannot copy from the GPU")
    }

    fn copy(&mut self, to: u64, from: u64, bytes: usize) -> Result<()> {
        self.slice(to, bytes)?
            .copy_from(&self.slice(from, bytes)?)
            .context("cannot copy on the GPU")
    }

    fn launch(&mut self, kernel: KernelId, blocks: u32, parameters: &[u64]) -> Result<()> {
        let (module, name) = &self.kernels[kernel.0];
        let function =
            module.get_function(name).with_context(|| format!("cannot find kernel {name}"))?;
        let pointers: Vec<*mut c_void> =
            parameters.iter().map(|word| std::ptr::from_ref(word).cast_mut().cast()).collect();
        // SAFETY: the launch path passes each parameter that its kernels declare. The driver
        // copies the low bytes of each before it returns, and kernels reach only GPU memory.
        unsafe { self.stream.launch(&function, blocks, BLOCK_THREADS, 0, &pointers) }
            .with_context(|| format!("cannot launch kernel {name}"))
    }

    fn synchronise(&mut self) -> Result<()> {
        CurrentContext::synchronize().context("a kernel failed on the GPU")
    }
}

/// Why the driver's compiler rejects `ptx`. cust gives only the error's code.
fn compiler_log(ptx: &CStr) -> String {
    let mut log = [0_u8; 4096];
    let mut options = [
        sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER,
        sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
    ];
    let mut values = [log.as_mut_ptr().cast(), std::ptr::without_provenance_mut(log.len() - 1)];
    let mut module = std::ptr::null_mut();
    // SAFETY: the two options have their two values, and the log outlives the call.
    unsafe {
        sys::cuModuleLoadDataEx(
            &mut module,
            ptx.as_ptr().cast(),
            2,
            options.as_mut_ptr(),
            values.as_mut_ptr(),
        )
    };
    CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy().trim().to_owned()
}
