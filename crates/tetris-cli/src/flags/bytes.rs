//! Amounts of memory as flags take them.

use tetris_text::parse_count;

const BINARY_UNITS: [(&str, u64); 4] =
    [("ki", 1 << 10), ("mi", 1 << 20), ("gi", 1 << 30), ("ti", 1 << 40)];

/// Parses `500M`, `4GB` or `1.5 GiB`. A kilobyte has 1,000 bytes, and a kibibyte 1,024.
pub(crate) fn bytes(text: &str) -> Result<u64, String> {
    let lower = text.to_lowercase().replace(' ', "");
    let amount = lower.strip_suffix('b').unwrap_or(&lower);
    let binary =
        BINARY_UNITS.iter().find_map(|(name, size)| Some((amount.strip_suffix(name)?, size)));
    let bytes = match binary {
        Some((number, &size)) => {
            let number = number.parse::<f64>().ok().filter(|number| number.is_finite());
            number.map(|number| (number * size as f64) as u64)
        }
        None => parse_count(amount).ok(),
    };
    bytes.filter(|&bytes| bytes > 0).ok_or("write an amount such as 500MB, 4G or 4GiB".into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimal_and_binary_units_differ() {
        for (text, bytes) in [("4G", 4_000_000_000), ("4 GB", 4_000_000_000), ("1.5GiB", 3 << 29)] {
            assert_eq!(super::bytes(text), Ok(bytes));
        }
        assert!(["", "0", "-1GiB", "lots"].into_iter().all(|text| super::bytes(text).is_err()));
    }
}
