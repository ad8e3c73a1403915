//! What is drawn of a game: boards, moves and the reasons for them.

/// Each `(x, y)`, from the bottom left.
pub(crate) type Cells = Vec<(usize, usize)>;

crossing! { Serialize:
    pub(crate) struct Frame {
        pub width: usize,
        pub height: usize,
        /// The rows above the board that pieces appear in.
        pub sky: usize,
        /// From the floor up: a piece's letter, `#` or `.` for each cell.
        pub rows: Vec<String>,
        pub falling: Option<Falling>,
        /// The move that follows.
        pub aim: Option<Aim>,
        /// The piece to be placed.
        pub current: Option<char>,
        pub queue: Vec<char>,
        pub has_hold: bool,
        pub hold: Option<char>,
        /// The rows of garbage that wait to rise.
        pub pending: u32,
        pub counters: Vec<Counter>,
        pub end: Option<End>,
        /// Why it was lost, if there is more than one way.
        pub cause: Option<String>,
    }

    pub(crate) struct Falling {
        pub piece: char,
        pub cells: Cells,
        pub ghost: Cells,
    }

    pub(crate) struct Aim {
        pub piece: char,
        pub cells: Cells,
    }

    pub(crate) struct Counter {
        pub name: String,
        pub count: u64,
    }

    pub(crate) enum End {
        Lost,
        Capped,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Reasons {
        /// The score is the sum of `terms`. A planner also tells the moves that it expects.
        Terms { plan: Vec<String>, terms: Vec<Term> },
        States { states: Vec<ContourState> },
        Keys { keys: Vec<KeyOutput>, hidden: Vec<Vec<f32>> },
        Ranking { moves: Vec<RankedMove> },
        Doomed,
        Chance,
        Untold,
    }

    pub(crate) struct Term {
        pub name: String,
        pub value: f32,
        pub adds: f32,
    }

    pub(crate) struct ContourState {
        pub name: String,
        /// Its first column, and the one after its last.
        pub start: usize,
        pub end: usize,
        pub is_culled: bool,
        pub holds_piece: bool,
    }

    pub(crate) struct KeyOutput {
        pub key: String,
        /// Nothing for a key that leads nowhere.
        pub output: Option<f32>,
    }

    pub(crate) struct RankedMove {
        pub turns: usize,
        pub x: usize,
        pub score: f32,
    }

    /// A place that the piece could go to.
    pub(crate) struct Candidate {
        pub aim: Aim,
        /// With a preview, that of the best line which begins with it. Nothing if all of them lose.
        pub score: Option<f32>,
        pub is_chosen: bool,
        pub reasons: Reasons,
    }

    /// What an agent thinks of its next move.
    pub(crate) struct Thoughts {
        /// Nothing once its game is over.
        pub reasons: Option<Reasons>,
        /// Best first.
        pub candidates: Vec<Candidate>,
    }

    pub(crate) struct Watched {
        pub frames: Vec<Frame>,
        /// Of the game, from 0.
        pub number: u64,
        pub is_over: bool,
        /// Of the agent that was asked about.
        pub thoughts: Option<Thoughts>,
    }

    /// The line that an agent plays from a position.
    pub(crate) struct Analysis {
        /// One before each move, and one after the last.
        pub steps: Vec<AnalysedStep>,
        /// The whole line, if a fumen can hold it.
        pub fumen: Option<String>,
    }

    pub(crate) struct AnalysedStep {
        pub frame: Frame,
        pub thoughts: Thoughts,
        /// The letters of the given pieces that have yet to leave the queue, beginning with the current one.
        pub queue: String,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Contents {
        Brain,
        Checkpoint,
        Recipe,
        Recording(Recording),
    }

    pub(crate) struct Recording {
        pub summary: String,
        /// The name of its game. A fumen belongs to none.
        pub game: Option<String>,
        pub steps: u64,
        pub games: usize,
        /// Why some of its games may not be shown as they were played.
        pub warnings: Vec<String>,
        /// The options of its game that the file does not hold, with the values that were assumed.
        pub options: Vec<super::catalogue::Setting>,
    }

    /// One step of a recording.
    pub(crate) struct RecordedStep {
        pub frames: Vec<Frame>,
        pub names: Vec<String>,
        /// The game that it belongs to, from 0.
        pub game: usize,
        /// The first step of the game that follows, or 0 after the last game.
        pub next_game: u64,
    }
}
