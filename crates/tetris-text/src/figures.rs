//! Numbers for people to read.

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A measurement to three or four digits: `0.0421`, `153.9`, `5,379`, `51.2 million`.
pub fn rounded(value: f64) -> String {
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match (value, units.iter().find(|(unit, _)| value >= *unit)) {
        (..0.0, _) => format!("-{}", rounded(-value)),
        (1e15.., _) => format!("{value:.2e}"),
        (_, Some((unit, name))) => {
            format!("{:.*} {name}", 2 - ((value / unit).log10() as usize).min(2), value / unit)
        }
        (999.95.., _) => grouped(value.round() as u64),
        _ if value.fract() == 0.0 => format!("{value:.0}"),
        (10.0.., _) => format!("{value:.1}"),
        (0.1.., _) => format!("{value:.2}"),
        (0.001.., _) => format!("{value:.4}"),
        _ => format!("{value:.2e}"),
    }
}

/// A number with so many `decimals`, unless it is too large to need any: `0.25`, `-49,732`.
pub fn fixed(value: impl Into<f64>, decimals: usize) -> String {
    let value = value.into();
    if (1e3..1e15).contains(&value.abs()) {
        format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(value.abs().round() as u64))
    } else {
        format!("{value:.decimals$}")
    }
}

/// A count of something whose plural ends in s: `1 line`, `1,500 lines`.
pub fn counted(count: u64, noun: &str) -> String {
    with_noun(grouped(count), noun)
}

/// As [`counted`], for a [`rounded`] measurement.
pub fn rounded_with(value: f64, noun: &str) -> String {
    with_noun(rounded(value), noun)
}

fn with_noun(number: String, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == "1" { "" } else { ending })
}
