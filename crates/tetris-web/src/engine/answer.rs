//! A reply with the bytes that travel beside it.

use crate::protocol::Reply;

/// Byte strings, such as brains, checkpoints and pictures.
pub(super) type Parts = Vec<Vec<u8>>;

pub(super) struct Answer {
    pub(super) reply: Reply,
    pub(super) parts: Parts,
}

impl Reply {
    pub(super) fn alone(self) -> Answer {
        self.with_parts(Vec::new())
    }

    pub(super) fn with_part(self, bytes: Vec<u8>) -> Answer {
        self.with_parts(vec![bytes])
    }

    pub(super) fn with_parts(self, parts: Parts) -> Answer {
        Answer { reply: self, parts }
    }
}
