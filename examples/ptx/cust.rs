//! Links a kernel with [`device::PTX`] in the driver, and runs it.
//!
//! `cargo run -p host --features cuda --example cust`

use cust::link::Linker;
use cust::prelude::*;

fn main() -> anyhow::Result<()> {
    let _context = cust::quick_init()?;
    let mut linker = Linker::new()?;
    linker.add_ptx(concat!(include_str!("remquo.ptx"), "\0"))?;
    linker.add_ptx([device::PTX, "\0"].concat())?;
    let module = Module::from_cubin(linker.complete()?, &[])?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let (x, y) = ([7.0_f32, 1e10].as_dbuf()?, [2.0_f32, 3.0].as_dbuf()?);
    let (remainder, quotient) = ([0.0_f32; 2].as_dbuf()?, [0_i32; 2].as_dbuf()?);
    // SAFETY: these are the kernel's parameters, and each buffer holds two elements.
    unsafe {
        launch!(module.remquo_example<<<1, 32, 0, stream>>>(
            x.as_device_ptr(),
            y.as_device_ptr(),
            remainder.as_device_ptr(),
            quotient.as_device_ptr(),
            2_u32
        ))?;
    }
    stream.synchronize()?;
    let results = (remainder.as_host_vec()?, quotient.as_host_vec()?);
    println!("{results:?}");
    assert_eq!(results, (vec![-1.0, 1.0], vec![4, 85]));
    Ok(())
}
