//! Names and numbers as people type and read them.

/// A name in its standard spelling: lower case, with `-` between words.
pub fn normalised(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// What to add to "unknown so-and-so": the nearest known name, or else all of them.
pub fn suggest(name: &str, known: impl IntoIterator<Item = impl ToString>) -> String {
    let name = normalised(name);
    let known: Vec<String> = known.into_iter().map(|known| known.to_string()).collect();
    let distance = |known: &String| strsim::damerau_levenshtein(&name, known);
    let close = |known: &&String| {
        name.len() < 100
            && (distance(known) <= known.len().max(name.len()).div_ceil(3)
                || (name.len() >= 3 && known.contains(&name)))
    };
    match known.iter().filter(close).min_by_key(|known| distance(known)) {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// Reads a whole number, also as `1e6`, `1_000_000`, `1.5k`, `30M` or `2G`.
///
/// # Errors
/// Says why the text is no count.
pub fn parse_count(text: &str) -> Result<u64, String> {
    if text.contains(',') {
        return Err(format!(
            "a comma in {text:?} could mean two things; write 1500, 1_500 or 1.5k"
        ));
    }
    let not_a_count = || format!("{text:?} is not a whole number, such as 500, 1e6 or 30M");
    let plain = text.trim().trim_start_matches('+').replace('_', "").to_lowercase();
    let suffixes = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];
    let suffixed =
        suffixes.iter().find_map(|&(unit, zeros)| Some((plain.strip_suffix(unit)?, zeros)));
    let (number, zeros) = match (suffixed, plain.split_once('e')) {
        (Some(suffixed), _) => suffixed,
        (None, Some((number, zeros))) => (number, zeros.parse::<u8>().map_err(|_| not_a_count())?),
        (None, None) if plain.split_once('.').is_some_and(|(_, tail)| tail.len() == 3) => {
            return Err(format!("the point in {text:?} could mean two things; write 1000 or 1k"));
        }
        (None, None) => (plain.as_str(), 0),
    };
    // Done on the digits, since a float cannot hold every seed.
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = usize::from(zeros).checked_sub(fraction.len()).ok_or_else(not_a_count)?;
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(not_a_count());
    }
    (digits + &"0".repeat(zeros)).parse().map_err(|_| format!("{text} is more than {}", u64::MAX))
}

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
