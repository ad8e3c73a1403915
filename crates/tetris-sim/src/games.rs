//! What a batch of games says about a player.

use crate::{
    Clears, End, GameResult, Interval, Rates,
    interval::{mean, standard_error},
};

/// The results of one or more games, by game number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Games {
    results: Vec<GameResult>,
    clears: Vec<Clears>,
    /// Chance had no part in them, so more games would tell nothing new.
    repeated: bool,
}

impl Games {
    pub(crate) fn new(games: Vec<(GameResult, Clears)>, random_pieces: bool) -> Self {
        let (results, clears): (Vec<_>, _) = games.into_iter().unzip();
        let repeated = !random_pieces && results.windows(2).all(|pair| pair[0] == pair[1]);
        Self { results, clears, repeated }
    }

    /// Games that were played elsewhere, with random pieces or not.
    ///
    /// # Panics
    /// If there are none.
    pub fn of(games: Vec<(GameResult, Clears)>, random_pieces: bool) -> Self {
        assert!(!games.is_empty(), "there is no game");
        Self::new(games, random_pieces)
    }

    /// Something that each game counted, in their order, for each piece. A piece gives at most `most`.
    pub fn rate_of(&self, counts: &[u64], most: f64) -> Interval {
        let samples = counts.iter().zip(&self.results).map(|(&count, game)| (count, game.pieces));
        Interval::of_ratio(samples, self.repeated, most)
    }

    pub(crate) fn is_repeated(&self) -> bool {
        self.repeated
    }

    /// The pieces at which games were capped, if any was.
    pub(crate) fn cap(&self) -> Option<u64> {
        self.results.iter().find(|game| game.end == End::Capped).map(|game| game.pieces)
    }

    pub(crate) fn lost(&self) -> u64 {
        self.results.len() as u64 - self.capped()
    }

    /// Each game's result.
    pub fn results(&self) -> &[GameResult] {
        &self.results
    }

    /// How each game cleared its lines.
    pub fn clears(&self) -> &[Clears] {
        &self.clears
    }

    /// The score for each piece, and the share of tetrises.
    pub fn rates(&self) -> Rates {
        let games = self.results.iter().zip(&self.clears);
        Rates::of(games.map(|(game, &clears)| (game.pieces, clears)), self.repeated)
    }

    /// How many games were capped rather than lost.
    pub fn capped(&self) -> u64 {
        self.results.iter().filter(|game| game.end == End::Capped).count() as u64
    }

    /// Pieces placed in all games together.
    pub fn pieces_played(&self) -> u64 {
        self.results.iter().map(|game| game.pieces).sum()
    }

    /// Mean lines a game, as played. With capped games it has no upper end.
    pub fn lines(&self) -> Interval {
        self.mean_of(GameResult::lines)
    }

    /// Mean pieces a game, as played. With capped games it has no upper end.
    pub fn pieces(&self) -> Interval {
        self.mean_of(GameResult::pieces)
    }

    /// An estimate of the mean lines without a cap: all lines over the games lost. It assumes
    /// that the risk of losing does not change with a game's age, so a low cap flatters. With no
    /// loss it is [`Games::lines`].
    pub fn uncapped_lines(&self) -> Interval {
        if self.lost() == 0 { self.lines() } else { self.lines_per_loss() }
    }

    pub(crate) fn lines_per_loss(&self) -> Interval {
        let lines: u64 = self.results.iter().map(|game| game.lines).sum();
        Interval::per_event(lines as f64, self.lost())
    }

    /// As [`Games::uncapped_lines`], for pieces.
    pub fn uncapped_pieces(&self) -> Interval {
        match self.lost() {
            0 => self.pieces(),
            lost => Interval::per_event(self.pieces_played() as f64, lost),
        }
    }

    /// The median of the lines, as played.
    pub fn median_lines(&self) -> f64 {
        let mut lines: Vec<u64> = self.results.iter().map(|game| game.lines).collect();
        lines.sort_unstable();
        (lines[(lines.len() - 1) / 2] + lines[lines.len() / 2]) as f64 / 2.0
    }

    /// The games counted by their lines, in at most `bins` bins from 0. Also gives the width of a
    /// bin, which is a round number.
    pub fn histogram(&self, bins: u64) -> (u64, Vec<u64>) {
        let most = self.results.iter().map(|game| game.lines).max().unwrap_or(0);
        let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = round.find(|width| most / width < bins).unwrap_or(u64::MAX);
        let mut counts = vec![0; (most / width) as usize + 1];
        self.results.iter().for_each(|game| counts[(game.lines / width) as usize] += 1);
        (width, counts)
    }

    fn mean_of(&self, measure: fn(GameResult) -> u64) -> Interval {
        let interval = Interval::of_samples(self.results.iter().map(|&game| measure(game) as f64));
        let is_exact = self.repeated || self.lost() == 0;
        let interval = match interval.high() == Some(interval.low()) && !is_exact {
            true => Interval::of_equal_counts(interval.mean(), self.results.len()),
            false => interval,
        };
        if self.capped() == 0 { interval } else { interval.at_least() }
    }

    /// The ratio of mean lines to `other`'s, who played the same games to their ends. Pairing
    /// cancels whatever luck the two shared.
    pub(crate) fn paired_ratio(&self, other: &Self) -> Option<Interval> {
        let [ours, theirs] =
            [self, other].map(|games| games.results.iter().map(|game| game.lines as f64));
        let our_mean = mean(ours.clone());
        let their_mean = mean(theirs.clone());
        let error = standard_error(ours.zip(theirs).map(|(a, b)| a / our_mean - b / their_mean));
        if error == 0.0 && self != other {
            // A few games that happen to agree do not make the ratio exact.
            return self.lines().over(other.lines());
        }
        error
            .is_finite()
            .then(|| Interval::around(our_mean / their_mean, error, self.results.len()))
    }
}
