//! The file of a tournament's games: a header, and then a line for each game as it ends.

use std::{collections::BTreeMap, path::Path};

use serde::Serialize;
use tetris_files::{JobFile, Request};
use tetris_referee::{GameRecord, Line, Lines, MatchHeader, check_record};

use crate::{
    Contender, VersusError,
    referee::{Finished, Pair, Terms},
};

pub(crate) struct Trace {
    file: JobFile,
    header: MatchHeader,
    contenders: Vec<Contender>,
    has_games: bool,
}

/// What a trace held when it was resumed.
#[derive(Default)]
pub(crate) struct Earlier {
    pub(crate) pairs: Vec<EarlierPair>,
    /// Whether it says what its players consisted of, so that they could be compared with today's.
    pub(crate) knows_contents: bool,
    /// The header and the lines of those pairs, each with its line end.
    lines: Vec<Vec<u8>>,
}

pub(crate) struct EarlierPair {
    /// The line of its first game.
    pub(crate) line: usize,
    pub(crate) pair: Pair,
}

impl Trace {
    /// Starts a trace. The header is written at once, so that any kill leaves a match to resume.
    pub(crate) fn create(path: &Path, terms: &Terms) -> Result<Self, VersusError> {
        let mut trace = Self::new(JobFile::create("match", path)?, terms);
        trace.file.append(&line_of(&trace.header))?;
        Ok(trace)
    }

    fn new(file: JobFile, terms: &Terms) -> Self {
        let contenders = terms.contenders.clone();
        let margin = contenders.iter().find_map(Contender::time_margin);
        let pps: Vec<f64> = (0..contenders.len()).map(|player| terms.pps(player)).collect();
        let has_own_paces = pps.iter().any(|&pps| pps != terms.rules.pps());
        let header = MatchHeader {
            format: MatchHeader::FORMAT.into(),
            version: if has_own_paces { 2 } else { 1 },
            pps: has_own_paces.then_some(pps),
            players: contenders.iter().map(|contender| contender.name().into()).collect(),
            seed: terms.seed,
            budget: terms.budget.to_string(),
            rules: terms.rules.to_string(),
            time_margin: margin.map(|margin| format!("{margin:?}")),
            contents: Some(contents(&contenders)),
        };
        Self { file, header, contenders, has_games: false }
    }

    /// Reads a trace to go on with, and checks each game by playing its moves. The file stays as it
    /// is until [`Trace::go_on_after`].
    pub(crate) fn reopen(path: &Path, terms: &Terms) -> Result<(Self, Earlier), VersusError> {
        let trace = Self::new(JobFile::reopen(path)?, terms);
        let mut input = Lines::new(trace.file.text()?);
        let mut next_line =
            || input.next_line().map_err(|cause| trace.fault(input.number(), cause.to_string()));
        let mut earlier = Earlier::default();
        // An empty file is what a kill leaves just before the header is written.
        let Some(first) = next_line()? else { return Ok((trace, earlier)) };
        let header = MatchHeader::read(&first.parse().unwrap_or_default())
            .and_then(|header| header.ok_or("this is not the trace of a match".into()))
            .map_err(|cause| trace.fault(first.number, cause))?;
        earlier.knows_contents = header.contents.is_some();
        earlier.lines.push(with_line_end(first.bytes));

        let mut games: Vec<(Line, GameRecord)> = Vec::new();
        while let Some(line) = next_line()? {
            if line.is_cut_short() && next_line()?.is_none() {
                break;
            }
            let game = line.parse().map_err(|cause| trace.fault(line.number, cause))?;
            games.push((line, game));
        }
        trace.check_is_same_match(&header, games.len() >= 2, first.number)?;

        // The first game of a pair waits here for its second. If none follows, it is played again.
        let mut unpaired = None;
        for (line, game) in games {
            let end = check_record(&game, terms.duel(game.pair, game.players));
            let end = end.map_err(|cause| trace.fault(line.number, cause))?;
            let game = Finished::new(game, &end, Default::default());
            match unpaired.take() {
                None => unpaired = Some((line, game)),
                Some((first_line, first)) => {
                    earlier
                        .pairs
                        .push(EarlierPair { line: first_line.number, pair: [first, game] });
                    earlier.lines.extend([first_line.bytes, line.bytes].map(with_line_end));
                }
            }
        }
        Ok((trace, earlier))
    }

    /// While a match has no games, its players may still change: there is nothing to mix up yet.
    fn check_is_same_match(
        &self,
        stored: &MatchHeader,
        has_games: bool,
        line: usize,
    ) -> Result<(), VersusError> {
        let mut was = settings(stored);
        let mut now = settings(&self.header);
        if has_games && stored.players == self.header.players {
            for (name, fingerprint) in stored.contents.iter().flatten() {
                let today = self.header.contents.as_ref().and_then(|contents| contents.get(name));
                was.add_contents(name, fingerprint);
                now.add_contents(name, today.map_or("missing", String::as_str));
            }
        }
        was.check_same(&now).map_err(|changes| {
            self.fault(
                line,
                format!("a resumed match keeps its players and settings, but {changes}"),
            )
        })
    }

    /// Writes the file anew with only its whole pairs, in the form that we append in. That removes
    /// what a kill left of a last pair, and any byte order mark or blank lines that an editor added.
    pub(crate) fn go_on_after(&mut self, earlier: &Earlier) -> Result<(), VersusError> {
        self.has_games = !earlier.pairs.is_empty();
        if self.has_games {
            Ok(self.file.replace(earlier.lines.iter().map(Vec::as_slice))?)
        } else {
            self.rewrite_header()
        }
    }

    fn rewrite_header(&mut self) -> Result<(), VersusError> {
        Ok(self.file.replace([&*line_of(&self.header)])?)
    }

    pub(crate) fn add(&mut self, pair: &Pair) -> Result<(), VersusError> {
        if !self.has_games {
            self.forget_files_that_bots_write()?;
            self.has_games = true;
        }
        Ok(self.file.append(&pair.each_ref().map(|game| line_of(&game.record)).concat())?)
    }

    /// A file that has changed during the first pair of games is a bot's log or its saved state. It
    /// is no part of the player, and must not keep the match from being resumed.
    fn forget_files_that_bots_write(&mut self) -> Result<(), VersusError> {
        let now = contents(&self.contenders);
        let recorded = self.header.contents.get_or_insert_default();
        let count = recorded.len();
        recorded.retain(|name, fingerprint| now.get(name) == Some(fingerprint));
        if recorded.len() < count { self.rewrite_header() } else { Ok(()) }
    }

    /// Removes the file if it has no games, so that the mended command can start afresh.
    pub(crate) fn discard_if_empty(self) {
        if !self.has_games {
            // The error that ended the match is the one to report.
            std::fs::remove_file(self.file.path()).ok();
        }
    }

    pub(crate) fn fault(&self, line: usize, cause: String) -> VersusError {
        VersusError::Trace { path: self.file.path().into(), line, cause }
    }
}

fn contents(contenders: &[Contender]) -> BTreeMap<String, String> {
    contenders.iter().flat_map(Contender::contents).collect()
}

fn settings(header: &MatchHeader) -> Request {
    let mut request = Request::default();
    request.add("the list of players", format!("{:?}", header.players));
    request.add("the seed", header.seed);
    request.add("the budget for a move", &header.budget);
    request.add("the time margin", header.time_margin.as_deref().unwrap_or("unlimited"));
    if let Some(pps) = &header.pps {
        request.add("the list of paces", format!("{pps:?}"));
    }
    request.add_contents("the rule set", &header.rules);
    request
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    with_line_end(serde_json::to_vec(value).expect("it has only text and numbers"))
}

fn with_line_end(mut line: Vec<u8>) -> Vec<u8> {
    line.push(b'\n');
    line
}
