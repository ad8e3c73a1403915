//! qntm's Base2048: eleven bits to a character, high bits first. The crate of that name has another
//! alphabet.

/// The alphabet, as the first code point and the length of each range.
#[rustfmt::skip]
const RANGES: &[(u32, u32)] = &[
    (0x38, 2), (0x41, 26), (0x61, 26), (0xc6, 1), (0xd0, 1), (0xd8, 1), (0xde, 2), (0xe6, 1),
    (0xf0, 1), (0xf8, 1), (0xfe, 1), (0x110, 2), (0x126, 2), (0x131, 1), (0x138, 1), (0x141, 2),
    (0x14a, 2), (0x152, 2), (0x166, 2), (0x180, 32), (0x1a2, 13), (0x1b1, 19), (0x1dd, 1),
    (0x1e4, 2), (0x1f6, 2), (0x21c, 2), (0x220, 6), (0x234, 124), (0x370, 4), (0x376, 2),
    (0x37b, 3), (0x37f, 1), (0x391, 17), (0x3a3, 7), (0x3b1, 25), (0x3cf, 1), (0x3d7, 25),
    (0x3f3, 1), (0x3f7, 2), (0x3fa, 6), (0x402, 1), (0x404, 3), (0x408, 4), (0x40f, 10),
    (0x41a, 31), (0x43a, 22), (0x452, 1), (0x454, 3), (0x458, 4), (0x45f, 23), (0x478, 10),
    (0x48a, 55), (0x4c3, 13), (0x4d4, 2), (0x4d8, 2), (0x4e0, 2), (0x4e8, 2), (0x4f6, 2),
    (0x4fa, 54), (0x531, 38), (0x561, 38), (0x5d0, 27), (0x5f0, 3), (0x620, 2), (0x627, 25),
    (0x641, 10), (0x660, 10), (0x66e, 2), (0x671, 4), (0x679, 71), (0x6c1, 1), (0x6c3, 16),
    (0x6d5, 1), (0x6ee, 15), (0x6ff, 1), (0x710, 1), (0x712, 30), (0x74d, 89), (0x7b1, 1),
    (0x7c0, 43), (0x800, 22), (0x840, 25), (0x860, 11), (0x8a0, 21), (0x8b6, 8), (0x904, 37),
    (0x92a, 7), (0x932, 2), (0x935, 5), (0x93d, 1), (0x950, 1), (0x960, 2), (0x966, 10),
    (0x972, 15), (0x985, 8), (0x98f, 2), (0x993, 22), (0x9aa, 7), (0x9b2, 1), (0x9b6, 4),
    (0x9bd, 1), (0x9ce, 1), (0x9e0, 2), (0x9e6, 12), (0x9f4, 6), (0x9fc, 1), (0xa05, 6),
    (0xa0f, 2), (0xa13, 22), (0xa2a, 7), (0xa32, 1), (0xa35, 1), (0xa38, 2), (0xa5c, 1),
    (0xa66, 10), (0xa72, 3), (0xa85, 9), (0xa8f, 3), (0xa93, 22), (0xaaa, 7), (0xab2, 2),
    (0xab5, 5), (0xabd, 1), (0xad0, 1), (0xae0, 2), (0xae6, 10), (0xaf9, 1), (0xb05, 8),
    (0xb0f, 2), (0xb13, 22), (0xb2a, 7), (0xb32, 2), (0xb35, 5), (0xb3d, 1), (0xb5f, 3),
    (0xb66, 10), (0xb71, 7), (0xb83, 1), (0xb85, 6), (0xb8e, 3), (0xb92, 2), (0xb95, 1),
    (0xb99, 2), (0xb9c, 1), (0xb9e, 2), (0xba3, 2), (0xba8, 3), (0xbae, 12), (0xbd0, 1),
    (0xbe6, 13), (0xc05, 8), (0xc0e, 3), (0xc12, 23), (0xc2a, 16), (0xc3d, 1), (0xc58, 3),
    (0xc60, 2), (0xc66, 10), (0xc78, 7), (0xc80, 1), (0xc85, 8), (0xc8e, 3), (0xc92, 23),
    (0xcaa, 10), (0xcb5, 5), (0xcbd, 1), (0xcde, 1), (0xce0, 2), (0xce6, 10), (0xcf1, 2),
    (0xd05, 8), (0xd0e, 3), (0xd12, 41), (0xd3d, 1), (0xd4e, 1), (0xd54, 3), (0xd58, 10),
    (0xd66, 19), (0xd7a, 6), (0xd85, 18), (0xd9a, 24), (0xdb3, 9), (0xdbd, 1), (0xdc0, 7),
    (0xde6, 10), (0xe01, 48), (0xe32, 1), (0xe40, 6), (0xe50, 10), (0xe81, 2), (0xe84, 1),
    (0xe87, 2), (0xe8a, 1), (0xe8d, 1), (0xe94, 4), (0xe99, 7), (0xea1, 3), (0xea5, 1),
    (0xea7, 1), (0xeaa, 2), (0xead, 4), (0xeb2, 1), (0xebd, 1), (0xec0, 5), (0xed0, 10),
    (0xede, 2), (0xf00, 1), (0xf20, 20), (0xf40, 3), (0xf44, 4), (0xf49, 4), (0xf4e, 4),
    (0xf53, 4), (0xf58, 4), (0xf5d, 12), (0xf6a, 3), (0xf88, 5), (0x1000, 38), (0x1027, 4),
    (0x103f, 11), (0x1050, 6),
];

fn character(mut value: u32) -> char {
    for &(first, length) in RANGES {
        if value < length {
            return char::from_u32(first + value).expect("the ranges are of letters");
        }
        value -= length;
    }
    unreachable!("the alphabet has a character for any eleven bits")
}

fn value(character: char) -> Option<u32> {
    let code = u32::from(character);
    let mut before = 0;
    for &(first, length) in RANGES {
        if (first..first + length).contains(&code) {
            return Some(before + code - first);
        }
        before += length;
    }
    None
}

/// The bits that a character holds.
const CHARACTER_BITS: u32 = 11;
/// If no more bits than these are left at the end, they are written as a digit from 0 to 7.
const TAIL_BITS: u32 = 3;

/// Bits on their way between bytes and characters, first in and first out.
#[derive(Default)]
struct BitQueue {
    bits: u32,
    length: u32,
}

impl BitQueue {
    fn push(&mut self, bits: u32, length: u32) {
        self.bits = self.bits << length | bits;
        self.length += length;
    }

    fn pop(&mut self, length: u32) -> Option<u32> {
        self.length = self.length.checked_sub(length)?;
        let first = self.bits >> self.length;
        self.bits &= ones(self.length);
        Some(first)
    }

    /// What is left, filled up with ones to `length` bits.
    fn padded(&self, length: u32) -> u32 {
        let spare = length - self.length;
        self.bits << spare | ones(spare)
    }
}

fn ones(length: u32) -> u32 {
    (1 << length) - 1
}

pub(super) fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    let mut queue = BitQueue::default();
    for &byte in bytes {
        queue.push(byte.into(), 8);
        if let Some(value) = queue.pop(CHARACTER_BITS) {
            text.push(character(value));
        }
    }
    match queue.length {
        0 => {}
        1..=TAIL_BITS => text.push(char::from(b'0' + queue.padded(TAIL_BITS) as u8)),
        _ => text.push(character(queue.padded(CHARACTER_BITS))),
    }
    text
}

/// Why a text is not Base2048.
pub(super) enum Fault {
    /// The character at `index` cannot stand there.
    Foreign { index: usize },
    /// The bits after the last whole byte are not all ones.
    Padding,
}

pub(super) fn decode(text: &str) -> Result<Vec<u8>, Fault> {
    let count = text.chars().count();
    let mut bytes = Vec::new();
    let mut queue = BitQueue::default();
    for (index, character) in text.chars().enumerate() {
        match character.to_digit(8) {
            Some(tail) if index + 1 == count => queue.push(tail, TAIL_BITS),
            _ => queue.push(value(character).ok_or(Fault::Foreign { index })?, CHARACTER_BITS),
        }
        while let Some(byte) = queue.pop(8) {
            bytes.push(byte as u8);
        }
    }
    if queue.bits == ones(queue.length) { Ok(bytes) } else { Err(Fault::Padding) }
}
