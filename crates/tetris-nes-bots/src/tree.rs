//! Looking ahead over the true odds of the pieces (expectimax).

use std::ops::Range;

use tetris_agents::{Brain, BrainError, Kernel, unstable::parts_of};
use tetris_nes::{Generator, Hands, Piece, Placement, Rules, Situation, odds};

use crate::{
    child::{Child, Node, sort},
    forecast::Forecast,
    network::ByNetwork,
    planner::ByPlanner,
};

/// What a planner's lost game is worth. A network's gives no more points, and so is worth 0.
const PLANNERS_LOSS: f32 = -1000.0;
/// How many placements of a later piece are searched further.
const LATER_WIDTH: usize = 2;
/// A network searches only the placements that lie within so many tetrises of the best.
const MARGIN: f32 = 0.4;

/// Rates positions, and searches below them. Its lists are kept from one move to the next.
pub(crate) struct Tree {
    pub(crate) planner: Box<ByPlanner>,
    pub(crate) network: Option<Box<ByNetwork>>,
    pub(crate) forecast: Forecast,
    pub(crate) generator: Generator,
    /// The children of the positions that are being searched, with the deepest last.
    pub(crate) stack: Vec<Child>,
    placements: Vec<Placement>,
    ranks: Vec<u64>,
    listed: Vec<Child>,
}

impl Tree {
    pub(crate) fn new(brain: &Brain, hands: Hands, kernel: Kernel) -> Result<Self, BrainError> {
        let (planner, networks) = match brain {
            Brain::Planner(planner) => (planner, None),
            Brain::NesNet(net) => {
                let (networks, planner, settings) = parts_of(net);
                (planner, Some((networks, settings)))
            }
            _ => {
                return Err(BrainError::CannotSearch("a planner, such as nes-linear, or a nesnet"));
            }
        };
        let rules = Rules::new(0);
        let forecast = Forecast::new(rules, hands.taps(), rules.start());
        let mut planner = ByPlanner::new(planner, kernel)?;
        let network = networks.map(|(networks, settings)| {
            ByNetwork::new(networks, settings, planner.empty_rating(&forecast), kernel)
        });
        Ok(Self {
            planner,
            network,
            forecast,
            generator: Generator::new(hands),
            stack: Vec::new(),
            placements: Vec::new(),
            ranks: Vec::new(),
            listed: Vec::new(),
        })
    }

    /// What a lost game is worth.
    pub(crate) fn loss(&self) -> f32 {
        if self.network.is_some() { 0.0 } else { PLANNERS_LOSS }
    }

    /// Those of `placements` that lie inside the field, rated and from the best down. A search starts here.
    /// A network has learned only from the planner's shortlist, so it gets just that and the `wanted` one.
    pub(crate) fn roots(
        &mut self,
        situation: &Situation,
        placements: impl Iterator<Item = Placement>,
        wanted: Option<Placement>,
    ) -> Vec<Child> {
        self.forecast.move_to(situation.rules, situation.progress);
        let others = placements.filter(|&placement| Some(placement) != wanted);
        let inside = others.chain(wanted).filter(|placement| placement.is_inside());
        let mut children: Vec<Child> = inside
            .map(|placement| Child::new(situation.field, situation.progress, placement))
            .collect();
        self.planner.rate(&mut children, &self.forecast);
        sort(&mut children);
        if let Some(network) = &mut self.network {
            let unlisted =
                children.split_off(children.len().min(network.settings.shortlist as usize));
            children.extend(unlisted.iter().find(|child| Some(child.placement) == wanted));
            network.rate(&mut children, &self.forecast);
            sort(&mut children);
        }
        children
    }

    /// How many of the sorted `children` are worth searching, if that may be up to `most`.
    pub(crate) fn contenders(&self, children: &[Child], most: usize) -> usize {
        let Some(best) = children.first() else { return 0 };
        let least = match self.network {
            Some(_) => best.worth() - MARGIN * self.forecast.at(best.node.progress).tetris,
            None => f32::NEG_INFINITY,
        };
        children.iter().take(most).take_while(|child| child.worth() >= least).count()
    }

    /// Puts the rated children of `node` on the stack, and gives those of each of `pieces`.
    pub(crate) fn expand<const N: usize>(
        &mut self,
        node: &Node,
        pieces: [Piece; N],
    ) -> [Range<usize>; N] {
        let first = self.stack.len();
        let mut lists = pieces.map(|piece| {
            let situation =
                Situation::new(node.field, piece, self.forecast.rules).at(node.progress);
            self.placements.clear();
            self.generator.add_unadjusted(&situation, &mut self.placements);
            let inside = self.placements.iter().filter(|placement| placement.is_inside());
            let start = self.stack.len();
            self.stack
                .extend(inside.map(|&placement| Child::new(node.field, node.progress, placement)));
            start..self.stack.len()
        });
        self.planner.rate(&mut self.stack[first..], &self.forecast);
        if let Some(network) = &mut self.network {
            self.listed.clear();
            for list in &mut lists {
                let start = first + self.listed.len();
                let count = network.settings.shortlist as usize;
                add_best(&self.stack[list.clone()], count, &mut self.ranks, &mut self.listed);
                *list = start..first + self.listed.len();
            }
            network.rate(&mut self.listed, &self.forecast);
            self.stack.truncate(first);
            self.stack.extend(&self.listed);
        }
        lists
    }

    /// For each of `pieces`, the worth of `child` if that comes next and is placed at its best. So many
    /// unknown pieces after it as `depth` says are searched too.
    pub(crate) fn worth_before<const N: usize>(
        &mut self,
        child: &Child,
        pieces: [Piece; N],
        depth: usize,
    ) -> [f32; N] {
        if self.forecast.rules.is_capped(child.node.progress) {
            return [child.worth(); N];
        }
        let height = self.stack.len();
        let lists = self.expand(&child.node, pieces);
        let worths = lists.map(|list| child.reward + self.best_of(list, depth));
        self.stack.truncate(height);
        worths
    }

    fn best_of(&mut self, list: Range<usize>, depth: usize) -> f32 {
        if depth == 0 {
            return self.stack[list]
                .iter()
                .map(Child::worth)
                .reduce(f32::max)
                .unwrap_or(self.loss());
        }
        sort(&mut self.stack[list.clone()]);
        let count = self.contenders(&self.stack[list.clone()], LATER_WIDTH);
        let searched = list.take(count).map(|place| {
            let child = self.stack[place];
            mean_over_pieces(child.node.last, self.worth_before(&child, Piece::ALL, depth - 1))
        });
        searched.reduce(f32::max).unwrap_or(self.loss())
    }
}

/// The mean of a worth for each of [`Piece::ALL`], by their odds after `last`.
pub(crate) fn mean_over_pieces(last: Piece, worths: [f32; 7]) -> f32 {
    Piece::ALL
        .into_iter()
        .zip(worths)
        .map(|(next, worth)| odds(last, next) as f32 / 32.0 * worth)
        .sum()
}

/// Adds the best `count` of `children` to `best`, in the order that they had.
fn add_best(children: &[Child], count: usize, ranks: &mut Vec<u64>, best: &mut Vec<Child>) {
    if children.len() <= count {
        return best.extend(children);
    }
    // With the worth and the index in one integer, no two ranks are equal, and they compare fast.
    let rank = |(index, child): (usize, &Child)| {
        let bits = child.worth().to_bits();
        let descending = if child.worth().is_sign_negative() { bits } else { !bits ^ 1 << 31 };
        u64::from(descending) << 32 | index as u64
    };
    ranks.clear();
    ranks.extend(children.iter().enumerate().map(rank));
    let (_, &mut cut, _) = ranks.select_nth_unstable(count);
    best.extend(children.iter().enumerate().filter(|&one| rank(one) < cut).map(|(_, child)| child));
}
