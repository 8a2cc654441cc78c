use super::*;

fn sample<T>(sizes: SizeClass, draw: impl Fn(&mut Generator) -> T) -> Vec<T> {
    sample_from(Material::default(), sizes, draw)
}

fn sample_from<T>(
    material: Material,
    sizes: SizeClass,
    draw: impl Fn(&mut Generator) -> T,
) -> Vec<T> {
    let material = Box::leak(Box::new(material));
    (0..4000)
        .map(|index| draw(&mut Generator::fresh(1, index, sizes, material)))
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
        let mut lengths = sample(SMALL, |generator| generator.bytes(max, false).len());
        lengths.sort_unstable();
        lengths.dedup();
        assert_eq!(lengths, Vec::from_iter(0..=max));
    }
}

#[test]
fn the_first_input_of_a_size_class_is_in_that_class() {
    let length = |shortest, longest, max| {
        Generator::fresh(
            7,
            0,
            SizeClass { shortest, longest },
            Box::leak(Box::default()),
        )
        .bytes(max, false)
        .len()
    };
    assert!((1025..=8192).contains(&length(1025, 8192, 100_000)));
    assert!((1025..=2000).contains(&length(1025, 8192, 2000)));
    assert_eq!(length(usize::MAX, usize::MAX, 70_000), 70_000);
}

#[test]
fn contents_include_runs_repeats_ascii_and_what_is_not_utf8() {
    let texts = sample(SMALL, |generator| generator.bytes(64, true));
    let some = |holds: fn(&[u8]) -> bool| texts.iter().any(|text| text.len() > 32 && holds(text));
    assert!(some(|text| text.iter().all(|&byte| byte == text[0])));
    assert!(some(|text| text[0] != text[1] && text[..16] == text[16..32]));
    assert!(some(|text| text.is_ascii() && text.contains(&b' ')));
    assert!(some(
        |text| !text.is_ascii() && std::str::from_utf8(text).is_ok()
    ));
    assert!(some(|text| std::str::from_utf8(text).is_err()));
}

#[test]
fn a_mined_number_and_its_neighbours_are_values_lengths_runs_depths_and_text() {
    let material = || {
        let mut material = Material::default();
        material.numbers = vec![377];
        material
    };
    let ints = sample_from(material(), SMALL, |generator| generator.int(0, 1 << 40));
    let sizes = SizeClass {
        shortest: 257,
        longest: 1024,
    };
    let texts = sample_from(material(), sizes, |generator| generator.bytes(5000, true));
    for n in 376..=378 {
        let some = |holds: &dyn Fn(&[u8]) -> bool| texts.iter().any(|text| holds(text));
        let has_run = |text: &[u8]| {
            text.chunk_by(|a, b| a == b)
                .any(|run| run.len() == n && n < text.len())
        };
        assert!(ints.contains(&(n as i64)));
        assert!(some(&|text| text.len() == n));
        assert!(some(&has_run));
        assert!(some(&|text| text
            .windows(3)
            .any(|digits| digits == n.to_string().as_bytes())));
    }
    assert!(texts.contains(&[[b'('; 377], [b')'; 377]].concat()));
}

#[test]
fn some_sequences_of_choices_are_long_and_one_sided_and_others_even() {
    let counts = sample(SMALL, |generator| {
        (0..1000).filter(|_| generator.int(0, 3) == 2).count()
    });
    assert!(counts.contains(&1000) && counts.contains(&0));
    assert!(
        counts
            .iter()
            .filter(|count| (200..300).contains(*count))
            .count()
            > 1000
    );
}

#[test]
fn mutants_keep_to_their_draws_and_mostly_to_their_parent() {
    let parent = b"a parent that is long enough to be known again";
    let mut tape = crate::wire::Writer::default();
    Drawn::Bytes {
        value: parent.to_vec(),
        max: 60,
    }
    .write(&mut tape);
    Drawn::Int {
        value: 99,
        min: 0,
        max: 99,
    }
    .write(&mut tape);
    let mut encoded = crate::wire::Writer::default();
    encoded
        .u32(0)
        .u32(0)
        .u32(0)
        .u32(0)
        .u32(1)
        .bytes(&tape.0)
        .u32(1);
    let material = Box::leak(Box::new(
        Material::read(&mut crate::wire::Reader(&encoded.0)).unwrap(),
    ));

    let mut alike = 0;
    for index in 0..20_000 {
        let mut mutant = Generator::mutant(1, index, SMALL, material);
        let bytes = mutant.bytes(60, false);
        assert!(bytes.len() <= 60 && (0..=9).contains(&mutant.int(0, 9)));
        alike += usize::from(
            bytes != parent && (bytes.starts_with(b"a parent") || bytes.ends_with(b"again")),
        );
    }
    assert!(alike > 10_000, "{alike}");
}

#[test]
fn two_numbers_in_a_row_become_limits_in_one_edit() {
    let (material, mut rng) = (Material::default(), Rng::new(1, 0));
    let edited = Vec::from_iter((0..40_000).map(|_| {
        let mut text = b"div(12, 345)".to_vec();
        mutate::bytes(&mut rng, &material, &mut text, 64);
        text
    }));
    for pair in [
        "-2147483648, -1",
        "-9223372036854775808, -1",
        "4294967295, 4294967295",
        "32767, 1",
    ] {
        assert!(edited.contains(&format!("div({pair})").into()), "{pair}");
    }
}
