//! Runs a kernel for a program in another language, as the Python package's tests do.
//!
//! Usage: `launch PTX_FILE KERNEL BLOCKS THREADS [PARAMETER]...`
//!
//! A parameter is a number, or `FILE+OFFSET` for an address in an allocation. That starts with the
//! file's bytes, which it replaces afterwards.

use devmath_ptxsim::{Approximation, Launch, Memory, Module};
use std::{collections::HashMap, env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [ptx, kernel, blocks, threads, given @ ..] = &arguments[..] else {
        return Err("usage: launch PTX_FILE KERNEL BLOCKS THREADS [PARAMETER]...".into());
    };
    let (mut memory, mut files, mut parameters) = (Memory::default(), HashMap::new(), Vec::new());
    for parameter in given {
        let Some((file, offset)) = parameter.rsplit_once('+') else {
            parameters.push(parameter.parse()?);
            continue;
        };
        if !files.contains_key(file) {
            let bytes = fs::read(file)?;
            let address = memory.allocate(bytes.len())?;
            memory.write(address, &bytes)?;
            files.insert(file, (address, bytes));
        }
        parameters.push(files[file].0 + offset.parse::<u64>()?);
    }
    let launch = Launch {
        kernel,
        blocks: blocks.parse()?,
        threads_per_block: threads.parse()?,
        parameters: &parameters,
        approximation: Approximation::Scattered(0),
    };
    Module::parse(&fs::read_to_string(ptx)?)?.launch(&mut memory, &launch)?;
    for (file, (address, mut bytes)) in files {
        memory.read(address, &mut bytes)?;
        fs::write(file, bytes)?;
    }
    Ok(())
}
