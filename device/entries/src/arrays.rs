//! The functions of a whole array, under their public names and with libdevice's parameters.

macro_rules! export {
    ($($function:ident $ty:ident,)*) => {$(
        const _: () = {
            /// # Safety
            /// If `count` is positive, `values` must hold that many. The name is unique.
            #[unsafe(export_name = concat!("devmath_", stringify!($function), "_", stringify!($ty)))]
            unsafe extern "C" fn entry(count: i32, values: *const $ty) -> $ty {
                if count <= 0 {
                    return devmath::$function::<$ty>(&[]);
                }
                // SAFETY: the caller's promise.
                devmath::$function(unsafe { core::slice::from_raw_parts(values, count as usize) })
            }
        };
    )*};
}

export!(norm f32, norm f64, rnorm f32, rnorm f64,);
