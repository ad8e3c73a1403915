//! The attacks that wait for a player, and those of its own that are still crossing the network.

use serde_json::Value;
use tetris_guideline::Field;

use crate::{chance::Chance, file::Message, options::Settings};

struct Incoming {
    sender: Value,
    number: u64,
    rows: u32,
    /// The frame in which the server confirmed it. Until then it cannot rise.
    confirmed: Option<u32>,
}

/// An attack of ours that its target may not have seen yet.
struct Outgoing {
    target: Value,
    number: u64,
    rows: u32,
}

pub(crate) struct Garbage {
    incoming: Vec<Incoming>,
    outgoing: Vec<Outgoing>,
    /// Who gets our attacks.
    pub(crate) targets: Vec<Value>,
    attacks_sent: u64,
    chance: Chance,
    hole: Option<u8>,
    /// Whether the hole has been drawn since the last row rose.
    is_hole_fresh: bool,
    messiness_between: f64,
    messiness_within: f64,
}

impl Garbage {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            incoming: Vec::new(),
            outgoing: Vec::new(),
            targets: Vec::new(),
            attacks_sent: 0,
            chance: Chance::new(settings.seed),
            hole: None,
            is_hole_fresh: false,
            messiness_between: settings.messiness_change,
            messiness_within: settings.messiness_inner,
        }
    }

    /// The rows that wait.
    pub(crate) fn pending(&self) -> u32 {
        self.incoming.iter().fold(0, |rows, attack| rows.saturating_add(attack.rows))
    }

    pub(crate) fn send(&mut self, rows: u32) {
        for target in &self.targets {
            self.attacks_sent += 1;
            self.outgoing.push(Outgoing {
                target: target.clone(),
                number: self.attacks_sent,
                rows,
            });
        }
    }

    /// Takes an attack. It first cancels those of ours that its sender had not seen, as they did there.
    pub(crate) fn receive(&mut self, attack: &Message) {
        let mut rows = attack.rows;
        for ours in self.outgoing.iter_mut().filter(|ours| ours.target == attack.sender) {
            if ours.number <= attack.acknowledged {
                ours.rows = 0;
            }
            let cancelled = rows.min(ours.rows);
            rows -= cancelled;
            ours.rows -= cancelled;
        }
        self.outgoing.retain(|ours| ours.rows > 0);
        if rows > 0 {
            let sender = attack.sender.clone();
            self.incoming.push(Incoming { sender, number: attack.number, rows, confirmed: None });
        }
    }

    pub(crate) fn confirm(&mut self, attack: &Message, frame: u32) {
        let is_it =
            |known: &&mut Incoming| known.number == attack.number && known.sender == attack.sender;
        if let Some(known) = self.incoming.iter_mut().find(is_it) {
            known.confirmed = Some(frame);
        }
    }

    /// Takes up to `rows` from the oldest attacks, and returns how many it took.
    pub(crate) fn cancel(&mut self, rows: u32) -> u32 {
        let mut left = rows;
        while left > 0 && !self.incoming.is_empty() {
            let taken = left.min(self.incoming[0].rows);
            self.take_from_oldest(taken);
            left -= taken;
        }
        rows - left
    }

    /// Takes up to `cap` rows of the attacks that were confirmed by frame `latest`, and returns their holes.
    pub(crate) fn rise(&mut self, cap: u32, latest: i64) -> Vec<u8> {
        self.incoming.sort_by_key(|attack| attack.confirmed.unwrap_or(u32::MAX));
        let has_arrived =
            |attack: &Incoming| attack.confirmed.is_some_and(|frame| i64::from(frame) <= latest);
        let mut holes = Vec::new();
        while holes.len() < Field::HEIGHT.min(cap as usize)
            && self.incoming.first().is_some_and(has_arrived)
        {
            // Each row but the game's first spends a number on this, even if the hole is fresh.
            let is_messy = self.hole.is_none() || self.chance.unit() < self.messiness_within;
            if is_messy && !self.is_hole_fresh {
                self.draw_hole();
            }
            holes.extend(self.hole);
            self.is_hole_fresh = false;
            self.take_from_oldest(1);
        }
        holes
    }

    /// The hole may move whenever an attack is used up, by rising or by being cancelled.
    fn take_from_oldest(&mut self, rows: u32) {
        self.incoming[0].rows -= rows;
        if self.incoming[0].rows == 0 {
            self.incoming.remove(0);
            if self.chance.unit() < self.messiness_between {
                self.draw_hole();
            }
        }
    }

    fn draw_hole(&mut self) {
        self.hole = Some(self.chance.below(Field::WIDTH) as u8);
        self.is_hole_fresh = true;
    }
}
