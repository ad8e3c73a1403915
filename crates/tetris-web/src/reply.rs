//! What a request gives.

use serde_json::Value;

pub(crate) struct Reply {
    pub(crate) value: Value,
    /// Whatever is bytes, such as a brain.
    pub(crate) parts: Vec<Vec<u8>>,
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self { value, parts: Vec::new() }
    }
}

impl From<Vec<u8>> for Reply {
    fn from(bytes: Vec<u8>) -> Self {
        Self { value: Value::Null, parts: vec![bytes] }
    }
}
