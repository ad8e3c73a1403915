//! Each request, and under the same name its reply. Bytes travel beside either, as its parts.

use std::collections::BTreeMap;

use super::{
    catalogue::Catalogue,
    frame::{Analysis, Contents, Frame, RecordedStep, Watched},
    play::{Moment, Played, Steps},
    run::{Changes, Summary, Trained},
    setup::{Agent, AgentDescription, CheckedGame, Game, Position, Score, Weight},
    study::{Chance, Line, Review},
};

crossing! { Deserialize:
    pub(crate) enum Request {
        Catalogue {},
        /// Its part becomes the file's contents. Without a part, the file is removed.
        PutFile { name: String },
        Check { agents: Vec<Agent>, game: Game },

        Describe { agent: Agent },
        Reweigh { agent: Agent, weights: Vec<Weight> },
        SaveBrain { agent: Agent },
        /// An effort of 2 is that of `tetris eval`, and each below it is about ten times as quick.
        Score { agent: Agent, game: Game, effort: usize },
        /// For the benchmark.
        PlayBatch { agent: Agent, game: Game, games: u64, pieces: u64 },

        Watch { id: u32, agents: Vec<Agent>, game: Game },
        /// Hands the games under way to other agents.
        Seat { id: u32, agents: Vec<Agent> },
        Step { id: u32, steps: Steps },
        WatchPicture { id: u32 },

        /// `rung` is the number of an opponent on the ladder, in place of the usual rival.
        Play { game: Game, rung: Option<usize> },
        Pass { moment: Moment },
        PlayPicture {},

        NewRun { recipe: String, changes: Changes },
        /// Its part is a checkpoint, as for the next two. With no changes, that is only read.
        ChangeRun { changes: Changes },
        RestartRun {},
        StartRun { workers: usize },
        Train {},
        /// Its part is a job.
        Work {},

        /// `options` are for a recording that does not hold those of its game.
        Open { name: String, options: BTreeMap<String, String> },
        Show { step: u64 },
        ShowFumen { step: u64 },
        ShowPicture { step: u64 },
        /// Without a game, it reviews them all.
        Review { game: Option<usize> },

        EmptyBoard { game: Game },
        Analyse { agent: Agent, game: Game, position: Position },
        PerfectClear { game: Game, position: Position },
        PerfectClearChance { game: Game, position: Position, patterns: String },
        ReadFumen { text: String },
        WriteFumen { game: Game, position: Position },
    }
}

crossing! { Serialize:
    pub(crate) enum Reply {
        Catalogue(Catalogue),
        PutFile(()),
        Check(CheckedGame),

        Describe(AgentDescription),
        /// The TOML of a brain with those weights.
        Reweigh(String),
        SaveBrain(()),
        Score(Score),
        /// The pieces that were played.
        PlayBatch(u64),

        Watch(()),
        Seat(()),
        Step(Watched),
        WatchPicture(()),

        Play(()),
        Pass(Played),
        PlayPicture(()),

        NewRun(Summary),
        ChangeRun(Summary),
        RestartRun(Summary),
        StartRun(()),
        Train(Trained),
        Work(()),

        Open(Contents),
        Show(RecordedStep),
        ShowFumen(String),
        ShowPicture(()),
        Review(Review),

        EmptyBoard(Frame),
        Analyse(Analysis),
        /// Nothing if it is proved that there is none.
        PerfectClear(Option<Line>),
        PerfectClearChance(Chance),
        /// Its first page.
        ReadFumen(Frame),
        WriteFumen(String),

        /// In place of any of the above.
        Failure(Failure),
    }

    pub(crate) struct Failure {
        pub message: String,
        /// A file that the engine has not been given. With it, the request may succeed.
        pub missed_file: Option<String>,
        /// Whether the light engine has failed, and the whole one may do better.
        pub needs_whole_engine: bool,
    }
}
