//! Typed numbers mean one thing, and shown text stays text.

use tetris_text::*;

#[test]
fn counts_take_exponents_and_suffixes() {
    for text in
        ["1500000", "1_500_000", "1.5e6", "1.5M", "1500k", "1500000.0", " 15E5 ", "15000000e-1"]
    {
        assert_eq!(parse_count(text), Ok(1_500_000), "{text}");
    }
    assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
    for text in ["", "-1", "1.5", "1,500", "1.000", "1e-3", "1e99", "M", "ten", "1.2345k"] {
        assert!(parse_count(text).is_err(), "{text}");
    }
}

#[test]
fn one_of_a_thing_is_singular() {
    let counts = [0, 1, 1001].map(|count| counted(count, "line"));
    assert_eq!(counts, ["0 lines", "1 line", "1,001 lines"]);
    assert_eq!([1.0, 1.5].map(|value| rounded_with(value, "line")), ["1 line", "1.50 lines"]);
}

#[test]
fn control_characters_are_spelt_out() {
    assert_eq!(printable("é\u{1b}[2J\u{9b}\r\u{202e}\n"), "é\\u001b[2J\\u009b\\u000d\\u202e\n");
}

#[test]
fn a_large_number_loses_its_decimals() {
    let shown = [0.25, -999.04, 1485.39, -49_731.8].map(|value| tetris_text::fixed(value, 2));
    assert_eq!(shown, ["0.25", "-999.04", "1,485", "-49,732"]);
}
