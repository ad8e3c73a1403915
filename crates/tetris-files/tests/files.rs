//! Stored files survive damage by refusing it, and typed ones are read as they were meant.

use tetris_files::*;

const NOTE: Envelope = Envelope::new("note", *b"NOTE", 1);

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = NOTE.seal(&"four lines");
    assert_eq!(NOTE.open::<String>(&bytes).unwrap(), "four lines");
    for end in 0..bytes.len() {
        assert!(matches!(NOTE.open::<String>(&bytes[..end]), Err(EnvelopeError::Damaged(..))));
    }
    for bit in 0..8 * bytes.len() {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(NOTE.open::<String>(&altered).is_err());
    }
}

#[test]
fn other_kinds_and_newer_versions_are_refused_by_name() {
    let error = |other: Envelope| NOTE.open::<u8>(&other.seal(&1u8)).unwrap_err().to_string();
    assert_eq!(error(Envelope::new("memo", *b"MEMO", 1)), "this is not a note file");
    assert!(error(Envelope::new("note", *b"NOTE", 2)).contains("format version 2"));
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("note");
    write(&path, b"old").unwrap();
    std::fs::create_dir(folder.path().join(".note.tmp")).unwrap();
    assert!(write(&path, b"new").unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!(read(&path).unwrap(), b"old");
}

#[test]
fn text_is_decoded_however_it_was_saved() {
    let units = || "\u{feff}é = 1\r\n".encode_utf16();
    let saved: [Vec<u8>; 5] = [
        "\u{feff}é = 1\r\n".into(),
        b"\xe9 = 1\r".into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        units().skip(1).flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        assert_eq!(decode_text(&bytes).unwrap(), "é = 1\n");
    }
    assert_eq!(decode_text(b"\x7fELF\x02\0\0"), None);
}

#[test]
fn counts_take_exponents_and_suffixes() {
    for text in ["1500000", "1_500_000", "1.5e6", "1.5M", "1500k", "1500000.0", " 15E5 "] {
        assert_eq!(parse_count(text), Ok(1_500_000), "{text}");
    }
    assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
    for text in ["", "-1", "1.5", "1,500", "1.000", "1e-3", "1e99", "M", "ten", "1.2345k"] {
        assert!(parse_count(text).is_err(), "{text}");
    }
}

#[test]
fn no_setting_is_ignored_or_guessed() {
    let read = |text: &str| {
        let mut top = Section::new(parse_table(text)?);
        let rate = top.section("step", |step| step.number("top-rate", 0.5, 0.0..=1.0))?;
        top.finish().map(|_| rate)
    };
    assert_eq!(read("[Step]\nTop_Rate = 1"), Ok(1.0));
    for (text, message) in [
        ("[step]\ntop-rat = 1", "step.top-rat: unknown setting; did you mean \"top-rate\"?"),
        ("top-rate = 1", "it belongs under [step]"),
        ("[step]\ntop-rate = 0,5", "line 2, `top-rate = 0,5`: write decimals with a point"),
        ("[step]\ntop-rate = 2", "the limits are 0.0 and 1.0"),
        ("[step]\ntop-rate = nan", "not a finite number"),
        ("[step]\ntop-rate = 1\ntop_rate = 0", "top-rate is given twice"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
