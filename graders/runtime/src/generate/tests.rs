use super::*;

fn sample<T>(sizes: SizeClass, draw: impl Fn(&mut Generator) -> T) -> Vec<T> {
    (0..4000)
        .map(|index| draw(&mut Generator::new(1, index, sizes)))
        .collect()
}

#[test]
fn integers_stay_in_range_and_reach_both_ends() {
    let ranges = [
        (i64::MIN, i64::MAX),
        (i64::MIN, -9),
        (i64::MAX - 8, i64::MAX),
        (-5, 900),
        (3, 3),
        (0, 1),
    ];
    for (min, max) in ranges {
        let ints = sample(SMALL, |generator| generator.int(min, max));
        assert!(ints.iter().all(|int| (min..=max).contains(int)));
        assert!(ints.contains(&min) && ints.contains(&max), "{min}..={max}");
    }
}

#[test]
fn wide_integers_reach_the_limits_of_narrower_types() {
    let ints: Vec<_> = sample(SMALL, |generator| {
        [(); 16].map(|()| generator.int(i64::MIN, i64::MAX))
    })
    .concat();
    for limit in [
        -1,
        0,
        255,
        65536,
        i32::MIN.into(),
        i32::MAX.into(),
        u32::MAX.into(),
    ] {
        assert!(ints.contains(&limit), "{limit}");
    }
}

#[test]
fn floats_include_the_special_values() {
    let floats = sample(SMALL, Generator::float);
    assert!(floats.iter().any(|float| float.is_nan()));
    assert!(floats.iter().any(|float| float.is_subnormal()));
    for special in [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 0.5] {
        assert!(
            floats
                .iter()
                .any(|float| float.to_bits() == special.to_bits()),
            "{special}"
        );
    }
}

#[test]
fn small_inputs_have_every_length_from_empty_to_the_max() {
    for max in [0, 1, 16, 64] {
        let mut lengths = sample(SMALL, |generator| generator.bytes(max).len());
        lengths.sort_unstable();
        lengths.dedup();
        assert_eq!(lengths, Vec::from_iter(0..=max));
    }
}

#[test]
fn the_first_input_of_a_size_class_is_in_that_class() {
    let length = |shortest, longest, max| {
        Generator::new(7, 0, SizeClass { shortest, longest })
            .bytes(max)
            .len()
    };
    assert!((1025..=8192).contains(&length(1025, 8192, 100_000)));
    assert!((1025..=2000).contains(&length(1025, 8192, 2000)));
    assert_eq!(length(usize::MAX, usize::MAX, 70_000), 70_000);
}

#[test]
fn contents_include_runs_repeats_ascii_and_what_is_not_utf8() {
    let texts = sample(SMALL, |generator| generator.text(64));
    let some = |holds: fn(&[u8]) -> bool| texts.iter().any(|text| text.len() > 32 && holds(text));
    assert!(some(|text| text.iter().all(|&byte| byte == text[0])));
    assert!(some(|text| text[0] != text[1] && text[..16] == text[16..32]));
    assert!(some(|text| text.is_ascii() && text.contains(&b' ')));
    assert!(some(
        |text| !text.is_ascii() && std::str::from_utf8(text).is_ok()
    ));
    assert!(some(|text| std::str::from_utf8(text).is_err()));
}
