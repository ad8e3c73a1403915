//! From an evaluator to an agent: greedy choice, and lookahead over the pieces shown.

use std::{cell::Cell, hint::select_unpredictable};

use arrayvec::ArrayVec;
use tetris_core::{Agent, Board, Landing, Piece, Placement, View};
use tetris_features::Choice;

use crate::{
    Evaluator, Reasons,
    evaluator::{choices, finite, first_best},
};

/// Paths kept after the second and each later piece.
const BEAM: usize = 24;
/// The most games that look ahead together. With more, their boards would leave the cache.
const TOGETHER: usize = 16;
/// Games that are answered at once.
const CHUNK: usize = 64;
const MOST_PATHS: usize = TOGETHER * Placement::MOST;

/// The agent that plays an [`Evaluator`]'s best move.
///
/// With one preview it tries every pair of placements. With more it keeps the 24 best paths after
/// each further piece. If every path loses, it plays for the furthest piece that can be placed.
///
/// ```
/// use tetris_agents::{Agent, Board, Feature, Linear, Piece, Search, Size, View, Weights};
///
/// let agent = Search::new(Linear::new(&Weights::new([(Feature::Lines, 1.0)])?));
/// let board = Board::parse(Size::new(6, 8)?, "##....")?;
/// // The two O pieces clear a line only if the first leaves room for the second.
/// let view = View::new(&board, Piece::O).with_previews(&[Piece::O]);
/// assert_eq!(agent.choose(&view).unwrap().x(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<E>(E);

/// What is known of a path of placements, besides the board at its end.
#[derive(Clone, Copy)]
struct Path {
    first: Placement,
    /// The sum of its move scores.
    earned: f32,
}

type Paths = ArrayVec<Path, MOST_PATHS>;

/// The first best of `paths`, given the last move of each.
#[inline]
fn best_path(paths: &[Path], finals: &[Option<Choice>]) -> Option<Choice> {
    let mut best = 0;
    let mut most = f32::NEG_INFINITY;
    for (i, (path, last)) in paths.iter().zip(finals).enumerate() {
        let score = last.map_or(f32::NEG_INFINITY, |last| finite(path.earned + last.score()));
        best = select_unpredictable(score > most, i, best);
        most = if score > most { score } else { most };
    }
    (most > f32::NEG_INFINITY).then(|| Choice::new(paths[best].first, most))
}

impl<E: Evaluator> Search<E> {
    /// Plays by `evaluator`.
    pub const fn new(evaluator: E) -> Self {
        Self(evaluator)
    }

    /// [`Agent::choose_among`], with the score of the path that the placement begins.
    pub fn best_among(&self, view: &View<'_>, allowed: &[Placement]) -> Option<Choice> {
        let greedy = || {
            let choices = choices(view, self.0.scores(view));
            first_best(choices.filter(|choice| allowed.contains(&choice.placement())))
        };
        self.look_ahead(view, |first| allowed.contains(&first)).or_else(greedy)
    }

    /// The score of the best path that begins with `landing`.
    pub(crate) fn path_score(&self, view: &View<'_>, after: &Board, landing: Landing) -> f32 {
        match self.look_ahead(view, |first| first == landing.placement()) {
            Some(path) => path.score(),
            None if view.previews().is_empty() => {
                finite(self.0.score(view.board(), after, landing))
            }
            None => f32::MIN,
        }
    }

    /// Every placement that does not lose, by the score of its best path.
    pub(crate) fn ranking(&self, view: &View<'_>) -> Reasons {
        let scored = |(after, landing): (Board, Landing)| {
            (landing.placement(), self.path_score(view, &after, landing))
        };
        let mut ranked: Vec<_> = view.outcomes().map(scored).collect();
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        if ranked.is_empty() { Reasons::NoSafeMove } else { Reasons::Ranking(ranked) }
    }

    fn greedy(&self, view: &View<'_>) -> Option<Choice> {
        let mut best = [None];
        self.0.best(&[*view], &mut best);
        best[0]
    }

    /// The best first move that `is_allowed`, with the score of its whole path.
    fn look_ahead(
        &self,
        view: &View<'_>,
        is_allowed: impl Fn(Placement) -> bool,
    ) -> Option<Choice> {
        let mut best = [None];
        self.look_ahead_each(&[*view], is_allowed, &mut best);
        best[0]
    }

    /// Chooses for up to [`CHUNK`] views. Boards are rated fastest beside others with the same piece.
    fn look_ahead_by_last_piece(&self, views: &[View<'_>], placements: &mut [Option<Placement>]) {
        for last in Piece::ALL.map(Some).into_iter().chain([None]) {
            let has_last = |&i: &usize| views[i].previews().last().copied() == last;
            let numbers: ArrayVec<usize, CHUNK> = (0..views.len()).filter(has_last).collect();
            for numbers in numbers.chunks(TOGETHER) {
                let alike: ArrayVec<_, TOGETHER> = numbers.iter().map(|&i| views[i]).collect();
                let mut best = [None; TOGETHER];
                self.look_ahead_each(&alike, |_| true, &mut best);
                for (&i, best) in numbers.iter().zip(best) {
                    placements[i] = best.or_else(|| self.greedy(&views[i])).map(Choice::placement);
                }
            }
        }
    }

    /// As [`Search::look_ahead`] for up to [`TOGETHER`] views, whose last pieces are rated at once.
    fn look_ahead_each(
        &self,
        views: &[View<'_>],
        is_allowed: impl Fn(Placement) -> bool,
        best: &mut [Option<Choice>],
    ) {
        thread_local!(static SPARE: Cell<Vec<Board>> = const { Cell::new(Vec::new()) });
        if views.iter().all(|view| view.previews().is_empty()) {
            return;
        }
        let mut boards = SPARE.take();
        boards.resize(MOST_PATHS, *views[0].board());
        let mut paths = Paths::new();
        let mut ends = [0; TOGETHER + 1];
        for (i, view) in views.iter().enumerate() {
            if let Some((_, between)) = view.previews().split_last() {
                let start = paths.len();
                self.begin(view, &is_allowed, &mut paths, &mut boards[start..]);
                for &piece in between {
                    best[i] =
                        self.deepen(&mut paths, start, &mut boards[start..], piece).or(best[i]);
                }
            }
            ends[i + 1] = paths.len();
        }
        let mut lasts = ArrayVec::<_, MOST_PATHS>::new();
        for (view, range) in views.iter().zip(ends.windows(2)) {
            let piece = view.previews().last().copied().unwrap_or(view.piece());
            lasts.extend(boards[range[0]..range[1]].iter().map(|board| View::new(board, piece)));
        }
        let mut finals = ArrayVec::<_, MOST_PATHS>::new();
        finals.extend(lasts.iter().map(|_| None));
        let mut earned = ArrayVec::<_, MOST_PATHS>::new();
        earned.extend(paths.iter().map(|path| path.earned));
        self.0.best_of_paths(&lasts, &earned, &ends[1..=views.len()], &mut finals);
        for (best, range) in best[..views.len()].iter_mut().zip(ends.windows(2)) {
            *best = best_path(&paths[range[0]..range[1]], &finals[range[0]..]).or(*best);
        }
        drop(lasts);
        SPARE.set(boards);
    }

    /// Adds a path for each first move, and writes its board to the next of `boards`.
    #[inline]
    fn begin(
        &self,
        view: &View<'_>,
        is_allowed: impl Fn(Placement) -> bool,
        paths: &mut Paths,
        boards: &mut [Board],
    ) {
        view.board().after_each(
            view.piece(),
            boards,
            #[inline(always)]
            |after, landing| {
                let first = landing.placement();
                let is_kept = is_allowed(first);
                if is_kept {
                    paths.push(Path {
                        first,
                        earned: 0.0 + self.0.move_score(view.board(), after, landing),
                    });
                }
                is_kept
            },
        );
    }

    /// Replaces the paths from `start` on, and their `boards`, with the beam after one more piece.
    /// Returns its best.
    fn deepen(
        &self,
        all: &mut Paths,
        start: usize,
        boards: &mut [Board],
        piece: Piece,
    ) -> Option<Choice> {
        let paths = &all[start..];
        // Sorted from best to worst; among equals, the first found stays first.
        let mut beam: ArrayVec<(f32, usize, Placement), BEAM> = ArrayVec::new();
        for (i, (path, board)) in paths.iter().zip(&*boards).enumerate() {
            let view = View::new(board, piece);
            for choice in choices(&view, self.0.scores(&view)) {
                let score = finite(path.earned + choice.score());
                if beam.get(BEAM - 1).is_none_or(|worst| score > worst.0) {
                    beam.truncate(BEAM - 1);
                    let rank = beam.partition_point(|kept| kept.0 >= score);
                    beam.insert(rank, (score, i, choice.placement()));
                }
            }
        }
        let best = beam.first().map(|&(score, i, _)| Choice::new(paths[i].first, score));
        let extend = |&(_, i, placement): &(f32, usize, Placement)| {
            let (after, landing) = boards[i].after(placement)?;
            let earned = paths[i].earned + self.0.move_score(&boards[i], &after, landing);
            Some((Path { earned, ..paths[i] }, after))
        };
        let next: ArrayVec<_, BEAM> = beam.iter().filter_map(extend).collect();
        all.truncate(start);
        for ((path, after), board) in next.into_iter().zip(boards) {
            all.push(path);
            *board = after;
        }
        best
    }
}

impl<E: Evaluator> Agent for Search<E> {
    fn choose(&self, view: &View<'_>) -> Option<Placement> {
        self.look_ahead(view, |_| true).or_else(|| self.greedy(view)).map(Choice::placement)
    }

    fn choose_many(&self, views: &[View<'_>], placements: &mut [Option<Placement>]) {
        for (views, placements) in views.chunks(CHUNK).zip(placements.chunks_mut(CHUNK)) {
            if views.iter().any(|view| !view.previews().is_empty()) {
                self.look_ahead_by_last_piece(views, placements);
                continue;
            }
            let mut best = [None; CHUNK];
            self.0.best(views, &mut best[..views.len()]);
            for (placement, best) in placements.iter_mut().zip(&best) {
                *placement = best.map(Choice::placement);
            }
        }
    }

    fn choose_among(&self, view: &View<'_>, allowed: &[Placement]) -> Option<Placement> {
        self.best_among(view, allowed).map(Choice::placement)
    }

    fn effort(&self, previews: usize) -> u32 {
        self.0.effort().saturating_mul(match previews {
            0 => 1,
            1 => 20,
            _ => 60 * (previews as u32 - 1),
        })
    }
}
