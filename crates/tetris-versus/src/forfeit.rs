//! Why a bot loses a game that the rules have not ended. An illegal move has a `Diagnosis` instead.

use std::time::Duration;

use tetris_guideline::protocol::ProtocolError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Forfeit {
    #[error("it gave no move")]
    NoMove,
    #[error("it sent no {0} within {1:?}")]
    Silent(&'static str, Duration),
    #[error("it overran its time of {think:?} by more than {margin:?}")]
    Late { think: Duration, margin: Duration },
    #[error("it ended{0}")]
    Ended(String),
    #[error("it flooded its output with messages that were not asked for")]
    Flood,
    #[error("it refused the rules: {0}")]
    Refused(String),
    #[error("it reported an error: {0}")]
    Reported(String),
    #[error(transparent)]
    Protocol(#[from] ProtocolError),
}
