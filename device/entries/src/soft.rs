//! One function for each integer routine for `f64`, named `raw.soft.<routine>`.

macro_rules! export {
    ($($name:ident($($argument:ident: $ty:ident),+) -> $result:ident;)*) => {$(
        // SAFETY: the name is unique.
        #[unsafe(export_name = concat!("raw.soft.", stringify!($name)))]
        extern "C" fn $name(a: u64, b: u64, c: u64, _: u64, results: &mut [u64; 2]) {
            let [$($argument),+, ..] = [a, b, c];
            results[0] = devmath::soft::$name($($argument),+).into();
        }
    )*};
}

devmath::with_soft_routines!(export);
