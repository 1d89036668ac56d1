use neuron_lab::typed::{number, readings, whole_number};

#[test]
fn a_number_has_two_readings_only_where_its_mark_could_group_thousands() {
    let on_english_page: [(&str, &[f64]); 12] = [
        ("12,250", &[12.25, 12_250.0]),
        ("12.250", &[12.25]),
        ("0,250", &[0.25]),
        ("12,25", &[12.25]),
        ("1234,567", &[1234.567]),
        ("1,234,567", &[1_234_567.0]),
        ("1.234,5", &[1234.5]),
        ("−1 000", &[-1000.0]),
        ("1e-3", &[0.001]),
        ("1,2,3", &[]),
        ("Infinity", &[]),
        ("NaN", &[]),
    ];
    for (text, values) in on_english_page {
        assert_eq!(readings(text, false), values, "{text}");
    }
    assert_eq!(readings("12.250", true), [12.25, 12_250.0]);
    assert_eq!(readings("12,250", true), [12.25]);
}

#[test]
fn in_a_whole_number_a_mark_groups_thousands() {
    let found = ["50.000", "1,000,000", "1e3", "2.5", "-1"].map(whole_number);
    assert_eq!(found, [Some(50_000.0), Some(1e6), Some(1000.0), None, None]);
}

#[test]
fn fractions_and_powers_of_ten_are_read_as_school_writes_them() {
    let read = [
        ("-1/8", -0.125),
        ("− 1 / 8", -0.125),
        ("1/(-8)", -0.125),
        ("0,5/4", 0.125),
        ("1 1/2", 1.5),
        ("-1½", -1.5),
        ("-¾", -0.75),
        ("1 000/8", 125.0),
        ("1.23*10^4", 12_300.0),
        ("1,23 · 10⁴", 12_300.0),
        ("1.23x10^(−4)", 0.000_123),
        ("-10^-3", -0.001),
        ("5 × 10⁻¹", 0.5),
        ("1/10^2", 0.01),
    ];
    for (text, value) in read {
        assert_eq!(number(text), Some(value), "{text}");
    }
    for text in ["1/0", "1/2/3", "/2", "1/", "2^3", "210^3", "1*10^", "1*10^0.5", "*10^2"] {
        assert_eq!(number(text), None, "{text}");
    }
}
