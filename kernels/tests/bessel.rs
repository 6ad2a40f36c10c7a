//! What the Bessel functions promise beyond their bounds.

use devmath::{Float, j0, j1, jn, y0, y1, yn};

fn check<T: Float>() {
    let same = |one: T, other: T| {
        one.to_raw() == other.to_raw() || devmath::isnan(one) && devmath::isnan(other)
    };
    let spread = (0..1 << 14).map(|index: u64| index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let everyday = (-400..400).map(|index| T::from_f64(f64::from(index) / 10.0));
    let ends = [f64::INFINITY, f64::NEG_INFINITY, -0.0].map(T::from_f64);
    for x in spread.map(T::from_raw).chain(everyday).chain(ends) {
        assert!(same(jn(0, x), j0(x)) && same(jn(1, x), j1(x)), "{x}");
        assert!(same(yn(0, x), y0(x)) && same(yn(1, x), y1(x)), "{x}");
        for n in [1, 2, 7, 100] {
            let signed = |value: T| if n % 2 == 1 { -value } else { value };
            assert!(
                same(jn(-n, x), signed(jn(n, x))) && same(jn(n, -x), signed(jn(n, x))),
                "{n} {x}"
            );
            assert!(same(yn(-n, x), signed(yn(n, x))), "{n} {x}");
        }
    }
}

#[test]
fn orders_0_and_1_have_the_plain_functions_bits_and_signs_are_exact() {
    check::<f32>();
    check::<f64>();
}
