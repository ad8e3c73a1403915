//! The queue and the piece in hold.

use ratatui::{
    style::{Color, Stylize},
    text::{Line, Span},
};
use tetris_arena::Frame;
use tetris_core::Piece;

use super::{QUIET, well::BRIGHT};

fn coloured(text: String, piece: Piece) -> Span<'static> {
    text.fg(Color::Indexed(BRIGHT[piece.index()]))
}

/// Pieces lying flat, side by side, in two lines.
pub(crate) fn piece_lines(pieces: &[Piece]) -> [Line<'static>; 2] {
    [1, 0].map(|y| {
        let drawn = |&piece: &Piece| {
            let cells = (0..=piece.flat().width())
                .map(|x| if piece.flat().cells().contains(&(x, y)) { "██" } else { "  " });
            coloured(cells.collect(), piece)
        };
        pieces.iter().map(drawn).collect()
    })
}

/// A label, and pieces at half that size.
pub(crate) fn small_pieces(label: &str, pieces: &[Piece]) -> Line<'static> {
    let drawn = |&piece: &Piece| {
        let has = |x, y| usize::from(piece.flat().cells().contains(&(x, y)));
        coloured(
            (0..=piece.flat().width())
                .map(|x| [' ', '▄', '▀', '█'][has(x, 0) + 2 * has(x, 1)])
                .collect(),
            piece,
        )
    };
    [Span::styled(format!("{label:<10}"), QUIET)]
        .into_iter()
        .chain(pieces.iter().map(drawn))
        .collect()
}

/// The hold and the queue as letters, such as `[T] ILJSZ`; nothing in a game without hold.
pub(crate) fn piece_letters(frame: &Frame) -> Line<'static> {
    let Some(current) = frame.current else { return Line::default() };
    let letter = |piece: Piece| coloured(piece.letter().into(), piece).bold();
    let hold = [
        Span::styled("[", QUIET),
        frame.hold.map_or(" ".into(), letter),
        Span::styled("] ", QUIET),
    ];
    hold.into_iter()
        .chain([current].into_iter().chain(frame.queue.iter().copied()).map(letter))
        .collect()
}
