//! The layout of a board with a panel beside it.

use ratatui::{
    Frame,
    layout::{Constraint, Flex, Layout, Rect, Size},
};

use super::Well;

const LEAST_PANEL: u16 = 40;

/// Draws one well or two as large as fits beside a panel, all in the middle of the window. With `is_even`
/// two have one size, and otherwise the second takes what is left. Returns the panel.
pub(crate) fn wells_and_panel(frame: &mut Frame<'_>, wells: &[Well], is_even: bool) -> Rect {
    let area = frame.area();
    let count = wells.len() as u16;
    let mut left = area.width.saturating_sub(LEAST_PANEL + 2 * count);
    let mut sizes = Vec::new();
    for (place, well) in (0..).zip(wells) {
        let later = count - 1 - place;
        let own = if is_even {
            left / (later + 1)
        } else {
            left.saturating_sub(later * well.size_at(1).width)
        };
        let room =
            sizes.first().copied().filter(|_| is_even).unwrap_or(Size::new(own, area.height));
        sizes.push(well.size_in(room));
        left = left.saturating_sub(sizes[usize::from(place)].width);
    }
    let columns =
        sizes.iter().map(|size| Constraint::Length(size.width)).chain([Constraint::Max(54)]);
    let area = area.centered_vertically(Constraint::Length(sizes[0].height.max(24)));
    let spots = Layout::horizontal(columns).spacing(2).flex(Flex::Center).split(area);
    for ((&well, size), spot) in wells.iter().zip(&sizes).zip(spots.iter()) {
        // All stand on the first one's floor.
        let floor = spot.centered_vertically(Constraint::Length(sizes[0].height)).bottom();
        let height = size.height.min(floor - spot.y);
        frame.render_widget(well, Rect { y: floor - height, height, ..*spot });
    }
    spots[wells.len()]
}

/// The smallest window for [`wells_and_panel`].
pub(crate) fn least_beside_panel(wells: &[Well]) -> Size {
    let sizes = wells.iter().map(|well| well.size_at(1));
    sizes.fold(Size::new(LEAST_PANEL, 18), |all, own| {
        Size::new(all.width + own.width + 2, all.height.max(own.height))
    })
}
