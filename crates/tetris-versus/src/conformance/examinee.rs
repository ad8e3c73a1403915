//! A program under examination, and the game that it is told of.

use tetris_guideline::{Fault, Forfeit, Game, Move, RuleSet};

use crate::{forfeit, outsider::Outsider};

pub(super) struct Examinee {
    pub(super) outsider: Outsider,
    pub(super) game: Game,
    /// What it was last told, in words that follow "after".
    occasion: String,
    has_answered: bool,
    /// The suggestions of its last answer that were unsound.
    pub(super) unsound: Vec<Move>,
}

impl Examinee {
    pub(super) fn new(outsider: Outsider, rules: &RuleSet) -> Self {
        let game = Game::new(rules.clone(), 0, 0);
        Self {
            outsider,
            game,
            occasion: "the first start".into(),
            has_answered: false,
            unsound: Vec::new(),
        }
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Game `number` under the same rules.
    pub(super) fn fresh_game(&self, number: u64) -> Game {
        Game::new(self.game.rules().clone(), 0, number)
    }

    /// Puts `game` in place of the present one, for which it will get a new `start`.
    pub(super) fn start(&mut self, game: Game, occasion: impl Into<String>) {
        self.game = game;
        self.occasion = occasion.into();
    }

    /// Asks for its moves and checks them all. Returns the first that is legal.
    pub(super) fn ask(&mut self) -> Result<Move, Forfeit> {
        let (situation, rules) = (self.game.situation(), self.game.rules());
        self.unsound.clear();
        let suggested = self.outsider.suggestions(situation, &self.game.context());
        let suggested = suggested.map_err(|why| match why.downcast::<forfeit::Forfeit>() {
            Ok(why) => format!("after {}, {why}", self.occasion).into(),
            Err(other) => other,
        })?;
        self.has_answered = true;
        let legal = suggested.iter().find_map(|&next| rules.resolve(situation, next).ok());
        // A bot may leave it to the referee to find out which places it can reach.
        let mut faults: Vec<_> =
            suggested.iter().filter_map(|&next| rules.diagnose(situation, next)).collect();
        faults.retain(|why| legal.is_none() || why.fault != Fault::Unreachable);
        self.unsound.extend(faults.iter().map(|why| why.next));
        if let Some(illegal) = faults.first() {
            let (occasion, drawing) = (&self.occasion, illegal.drawing());
            return Err(format!("after {occasion}, its suggestion {illegal}\n{drawing}").into());
        }
        legal.ok_or_else(|| format!("after {}, it gave no move", self.occasion).into())
    }

    /// Plays a legal move, of which it is told before its next turn.
    pub(super) fn play(&mut self, next: Move) {
        let situation = self.game.situation();
        let by_hold = match situation.hold {
            _ if next.location.piece == situation.queue[0] => "",
            None => ", by way of an empty hold",
            Some(_) => ", out of hold",
        };
        self.outsider.note_move(situation, next);
        let lock = self.game.play(next).expect("only legal moves are played");
        self.occasion = match (lock.holes(), lock.lines) {
            ([_, ..], _) => "a new start with garbage".into(),
            (_, 0) => format!("the play of {next}{by_hold}"),
            _ => format!("the play of {next}{by_hold}, which cleared rows"),
        };
    }

    /// Lets it play up to `count` moves of its own. It stops early if its stack grows high, where a
    /// weak bot may honestly have no move.
    pub(super) fn play_own(&mut self, count: usize) -> Result<(), Forfeit> {
        for _ in 0..count {
            if self.game.loss().is_some() || self.game.situation().field.max_height() > 14 {
                break;
            }
            let next = self.ask()?;
            self.play(next);
        }
        Ok(())
    }

    /// Asks for its moves, but plays the lowest legal move that `is_wanted`, and asks again.
    pub(super) fn impose(&mut self, is_wanted: impl Fn(&Move) -> bool) -> Result<(), Forfeit> {
        self.ask()?;
        let wanted = self.game.moves().into_iter().filter(is_wanted);
        if let Some(next) = wanted.min_by_key(|next| (next.location.top(), next.location.x)) {
            self.play(next);
        }
        self.ask().map(drop)
    }
}
