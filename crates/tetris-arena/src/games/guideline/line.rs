//! Planned moves, as boards to look at.

use tetris_guideline::{Planned, RuleSet, Situation};

use super::{moves::cells, session::sky};
use crate::{Frame, Line, Stack};

/// The line of `steps` from `situation`, whose cells have the colours of `stack`. Garbage that would
/// rise on the way is left out, since its holes are not known.
pub(super) fn of(stack: Stack, situation: &Situation, rules: &RuleSet, steps: &[Planned]) -> Line {
    let start = Frame { sky: sky(rules), pending: situation.pending, ..Frame::new(stack) };
    let mut line = Line::new(start);
    let mut situation = situation.clone();
    for step in steps {
        show_pieces(&mut line.end, &mut situation);
        line.push(step.next.location.piece, cells(step.next.location), step.effect());
        line.end.pending = 0;
        situation.follow(step.next);
    }
    show_pieces(&mut line.end, &mut situation);
    line
}

fn show_pieces(frame: &mut Frame, situation: &mut Situation) {
    // Once the known pieces have run out, the one in hold can still be played.
    if situation.queue.is_empty() {
        situation.queue.extend(situation.hold.take());
    }
    frame.current = situation.queue.first().copied();
    frame.queue = situation.queue.iter().skip(1).copied().collect();
    frame.hold = situation.hold;
}
