//! Calls a C function whose prototype is known only at run time.
//!
//! x86-64 and AArch64 pass floats and integers in two separate series of registers, each value in
//! the low bits of its own. So one prototype that fills both series serves every function, even
//! one of `_Float16`, which stable Rust cannot name.

use crate::model::subject::Subject;
use devmath::Type;
use devmath::catalog::MAX_ARGUMENTS;
use devmath_ctest::column::{self, Columns, RESULTS};
use devmath_ctest::guard::{self, STRAYED, UNSET};
use std::ffi::c_void;
use std::mem::transmute;

/// Whether this CPU passes arguments in that way.
pub const IS_SUPPORTED: bool =
    cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little"));

const FLOATS: usize = MAX_ARGUMENTS;
/// The registers for floats, then those for integers and pointers.
type Registers = [u64; FLOATS + 4];
type Prototype<R> = unsafe extern "C" fn(f64, f64, f64, f64, u64, u64, u64, u64) -> R;

const GUARD_WORDS: usize = guard::BYTES / size_of::<u64>();

/// Where a function stores a result, with a guard on each side.
struct Room([u64; 2 * GUARD_WORDS + 1]);

impl Room {
    const EMPTY: Room = Room([UNSET; 2 * GUARD_WORDS + 1]);

    fn address(&mut self) -> u64 {
        self.0.as_mut_ptr().wrapping_add(GUARD_WORDS).expose_provenance() as u64
    }

    /// The result, unless anything beyond its `bytes` has changed.
    #[inline(always)]
    fn result(&self, bytes: usize) -> Option<u64> {
        let changes = |words: &[u64]| words.iter().fold(0, |changes, word| changes | word ^ UNSET);
        let (before, [word, after @ ..]) = self.0.split_at(GUARD_WORDS) else { unreachable!() };
        // A load that is wider than the function's store would have to wait for it to reach the cache.
        // SAFETY: each index below is of an element within the word.
        let element = |index| unsafe { column::load((&raw const *word).cast(), bytes, index) };
        let unset = UNSET >> (64 - 8 * bytes);
        let is_alone = (1..size_of::<u64>() >> bytes.ilog2()).all(|index| element(index) == unset);
        (is_alone && changes(before) | changes(after) == 0).then(|| element(0))
    }
}

#[derive(Clone, Copy)]
struct Argument {
    bytes: usize,
    register: usize,
    /// The bits above a signed integer. With its sign in them, it suits `int` and `long long` alike.
    extension: u32,
}

/// A function, and how its values travel.
pub struct Call {
    address: *const c_void,
    arguments: Vec<Argument>,
    result_bytes: [usize; 2],
    /// How many of the results come through pointers.
    stored: usize,
    /// The register of the first pointer.
    pointers: usize,
    returns_float: bool,
    /// For a predicate, the `int` that all greater ones become, as the result is kept in a byte.
    greatest_truth: Option<u32>,
}

impl Call {
    /// The call of `subject` at `address`, with C's prototype or else with OpenCL's.
    pub fn new(address: *const c_void, subject: &Subject, is_c: bool) -> Call {
        let (function, signature) = (subject.instance.function, subject.instance.signature);
        // In `devmath.h` a 16-bit float is a struct around an integer.
        let has_structs = !is_c && subject.implementation.starts_with("devmath_");
        let is_float = |ty: Type| ty.is_float() && !(has_structs && ty.bits() == 16);
        let (mut floats, mut integers) = (0, FLOATS);
        let place = |&ty: &Type| {
            let next = if is_float(ty) { &mut floats } else { &mut integers };
            *next += 1;
            let extension = if ty.is_signed_integer() { 64 - ty.bits() } else { 0 };
            Argument { bytes: ty.bytes(), register: *next - 1, extension }
        };
        let arguments = signature.arguments.iter().map(place).collect();
        let returns_nothing = is_c && function.name.starts_with("sincos");
        let [.., first, second] = signature.column_sizes();
        Call {
            address,
            arguments,
            result_bytes: [first, second],
            stored: signature.results.len() - usize::from(!returns_nothing),
            pointers: integers,
            returns_float: is_float(signature.results[0]),
            greatest_truth: (signature.results[0] == Type::Bool).then_some(if is_c {
                1
            } else {
                u8::MAX.into()
            }),
        }
    }

    /// Computes the results of one row.
    ///
    /// # Safety
    /// The columns must have that row, in the subject's types. The function may do anything to
    /// this process.
    #[inline(always)]
    pub unsafe fn apply(&self, columns: Columns, row: usize) {
        let mut registers = Registers::default();
        for (&Argument { bytes, register, extension }, column) in self.arguments.iter().zip(columns)
        {
            // SAFETY: the caller's promise.
            let bits = unsafe { column::load(column, bytes, row) };
            registers[register] = ((bits << extension) as i64 >> extension) as u64;
        }
        let [first_bytes, second_bytes] = self.result_bytes;
        // SAFETY: the caller's promise.
        unsafe {
            if self.stored == 0 {
                return column::store(columns[RESULTS], first_bytes, row, self.call(&registers));
            }
            let mut rooms = [Room::EMPTY; 2];
            for (register, room) in (self.pointers..).zip(&mut rooms[2 - self.stored..]) {
                registers[register] = room.address();
            }
            let returned = self.call(&registers);
            let first =
                if self.stored == 2 { rooms[0].result(first_bytes) } else { Some(returned) };
            let (first, second) =
                first.zip(rooms[1].result(second_bytes)).unwrap_or((STRAYED, STRAYED));
            column::store(columns[RESULTS], first_bytes, row, first);
            column::store(columns[RESULTS + 1], second_bytes, row, second);
        }
    }

    /// The register that the function returns its value in.
    #[inline(always)]
    unsafe fn call(&self, &[x, y, z, w, i, j, k, l]: &Registers) -> u64 {
        let [x, y, z, w] = [x, y, z, w].map(f64::from_bits);
        // SAFETY: the callee is machine code, for which only the registers matter. It finds its
        // arguments where its own prototype has them, and ignores the rest.
        let integer = unsafe {
            if self.returns_float {
                let function = transmute::<*const c_void, Prototype<f64>>(self.address);
                return function(x, y, z, w, i, j, k, l).to_bits();
            }
            transmute::<*const c_void, Prototype<u64>>(self.address)(x, y, z, w, i, j, k, l)
        };
        self.greatest_truth.map_or(integer, |greatest| greatest.min(integer as u32).into())
    }
}
