//! The JSON of a field without its empty top rows, which would be most of a message.

use serde::{Deserialize, Deserializer, Serializer, de::Error};

use crate::Field;

pub(crate) fn serialize<S: Serializer>(field: &Field, output: S) -> Result<S::Ok, S::Error> {
    let cell = |x: usize, y: usize| field.is_filled(x as i8, y as i8).then_some("G");
    let row = |y| -> [_; Field::WIDTH] { std::array::from_fn(|x| cell(x, y)) };
    output.collect_seq((0..field.max_height()).map(row))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Field, D::Error> {
    let rows = Vec::<[Option<String>; Field::WIDTH]>::deserialize(input)?;
    if rows.len() > Field::HEIGHT {
        return Err(D::Error::custom(format!("the board has {} rows, not up to 40", rows.len())));
    }
    Ok(Field::from_fn(|x, y| rows.get(y).is_some_and(|row| row[x].is_some())))
}
