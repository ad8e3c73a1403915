//! The games between two contenders, and what they come to.

use std::time::Duration;

use tetris_guideline::{Measures, Tally};

use crate::{
    Hypothesis,
    referee::{Finished, Pair},
    seat::Usage,
};

/// A share of the games, with a draw as half a win, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinRate {
    /// The share itself.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl WinRate {
    /// From how many pairs of games gave 0, 1, 2, 3 and 4 half points.
    ///
    /// It is Wilson's interval. The two games of a pair have the same pieces, so where they agree
    /// more often than chance they count as fewer than two.
    ///
    /// ```
    /// use tetris_versus::WinRate;
    ///
    /// let independent = WinRate::of([25, 0, 50, 0, 25]);
    /// assert!((independent.low - 0.4314).abs() < 1e-4);
    /// assert!(WinRate::of([50, 0, 0, 0, 50]).low < independent.low);
    /// ```
    pub fn of(pairs: [u64; 5]) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let count = pairs.iter().sum::<u64>() as f64;
        if count == 0.0 {
            return Self { mean: 0.5, low: 0.0, high: 1.0 };
        }
        let average = |of: &dyn Fn(f64) -> f64| {
            (0..5).map(|points| pairs[points] as f64 * of(points as f64 / 4.0)).sum::<f64>() / count
        };
        let mean = average(&|share| share);
        let variance = average(&|share| (share - mean).powi(2));
        // A clean sweep does not show whether the two games are independent.
        let games_per_pair = if mean * (1.0 - mean) == 0.0 {
            1.0
        } else {
            (mean * (1.0 - mean) / variance).min(2.0)
        };
        let shrink = Z * Z / (count * games_per_pair);
        let centre = (mean + shrink / 2.0) / (1.0 + shrink);
        let reach = (shrink * mean * (1.0 - mean) + shrink * shrink / 4.0).sqrt() / (1.0 + shrink);
        Self {
            mean,
            low: (centre - reach).clamp(0.0, mean),
            high: (centre + reach).clamp(mean, 1.0),
        }
    }
}

/// The games of two contenders. What comes in twos is for the first and then the second.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    players: [usize; 2],
    /// How many pairs gave the first 0, 1, 2, 3 and 4 half points.
    pairs: [u64; 5],
    wins: [u64; 2],
    tallies: [Tally; 2],
    /// The time of all games together, on their own clock.
    time: Duration,
    rounds: u64,
    forfeits: Vec<(usize, String)>,
    usage: [Usage; 2],
    pub(crate) verdict: Option<Hypothesis>,
}

impl Pairing {
    pub(crate) fn new(players: [usize; 2]) -> Self {
        Self {
            players,
            pairs: [0; 5],
            wins: [0; 2],
            tallies: Default::default(),
            time: Duration::ZERO,
            rounds: 0,
            forfeits: Vec::new(),
            usage: Default::default(),
            verdict: None,
        }
    }

    /// Counts a duel played from both sides.
    pub(crate) fn add(&mut self, pair: &Pair) {
        let mut half_points = 0;
        for Finished { record: game, tallies, time, usage } in pair {
            self.rounds += tallies[0].pieces.max(tallies[1].pieces);
            self.time += *time;
            for side in 0..2 {
                let who = usize::from(game.players[side] == self.players[1]);
                self.wins[who] += u64::from(game.winner == Some(side));
                self.tallies[who] += tallies[side];
                self.usage[who].add(usage[side]);
                self.forfeits.extend(game.forfeits[side].clone().map(|why| (who, why)));
            }
            half_points += match game.winner {
                Some(side) if game.players[side] == self.players[0] => 2,
                Some(_) => 0,
                None => 1,
            };
        }
        self.pairs[half_points] += 1;
    }

    /// Their places in the tournament's list.
    pub fn players(&self) -> [usize; 2] {
        self.players
    }

    /// How many pairs of games gave the first 0, 1, 2, 3 and 4 half points.
    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// Games played.
    pub fn games(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>()
    }

    /// Games won, by the other's forfeit too.
    pub fn wins(&self) -> [u64; 2] {
        self.wins
    }

    /// Games that nobody won.
    pub fn draws(&self) -> u64 {
        self.games() - self.wins[0] - self.wins[1]
    }

    /// Each forfeit in turn: whose it was, 0 or 1, and why.
    pub fn forfeits(&self) -> &[(usize, String)] {
        &self.forfeits
    }

    /// The first's.
    pub fn win_rate(&self) -> WinRate {
        WinRate::of(self.pairs)
    }

    /// Rounds in all games together. At different paces, they are the pieces of the faster side.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Rows of attack in all games together.
    pub fn attack(&self) -> [u64; 2] {
        self.tallies.map(|tally| tally.attack)
    }

    /// Attack per piece, APM, PPS and VS score over all games, by the duels' own clock.
    pub fn measures(&self) -> [Measures; 2] {
        self.tallies.map(|tally| tally.measures(self.time))
    }

    /// The mean time from the start of a turn until the answer. Like the three figures below, it
    /// leaves out the games that were read from a trace.
    pub fn time_per_move(&self) -> [Option<Duration>; 2] {
        self.usage.map(|usage| usage.time.per_move())
    }

    /// The mean CPU time for a move, where the system tells. A program's includes its start, and all
    /// the processes that it starts in turn.
    pub fn cpu_per_move(&self) -> [Option<Duration>; 2] {
        self.usage.map(|usage| usage.cpu.per_move())
    }

    /// The mean size of the search tree when a move is chosen, for a bot that tells.
    pub fn nodes_per_move(&self) -> [Option<f64>; 2] {
        self.usage.map(|usage| (usage.trees > 0).then(|| usage.tree_nodes / usage.trees as f64))
    }

    /// The placements that an agent of ours rates in a second of CPU time. Another program tells
    /// only the size of its tree, part of which it may have kept from earlier moves.
    pub fn nodes_per_cpu_second(&self) -> [Option<f64>; 2] {
        self.usage.map(|Usage { rated, cpu, .. }| {
            (rated > 0 && cpu.moves > 0).then(|| rated as f64 / cpu.time.as_secs_f64())
        })
    }

    /// The former name of [`Pairing::cpu_per_move`].
    #[deprecated(note = "use `cpu_per_move`")]
    pub fn cpu_a_move(&self) -> [Option<Duration>; 2] {
        self.cpu_per_move()
    }

    /// The former name of [`Pairing::nodes_per_cpu_second`].
    #[deprecated(note = "use `nodes_per_cpu_second`")]
    pub fn nodes_a_second(&self) -> [Option<f64>; 2] {
        self.nodes_per_cpu_second()
    }

    /// What the sequential test accepted, if there was one and it ended.
    pub fn verdict(&self) -> Option<Hypothesis> {
        self.verdict
    }
}
