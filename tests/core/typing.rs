use neuron_lab::typed::{readings, whole_number};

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
