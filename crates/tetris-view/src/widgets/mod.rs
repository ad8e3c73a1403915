//! The parts that screens share.

mod buttons;
mod slider;
mod well;

use ratatui::{
    Frame,
    layout::{Constraint, Flex, Layout, Rect, Size},
    style::{Color, Style, Stylize},
    text::{Line, Span},
};

pub(crate) use buttons::Buttons;
pub(crate) use slider::Slider;
pub(crate) use well::{Well, piece_lines};

const LEAST_PANEL: u16 = 40;

// Indexed colours, since not every terminal at the end of an SSH line has true colour.
pub(crate) const ACCENT: Color = Color::Indexed(39);
pub(crate) const WARM: Color = Color::Indexed(214);
pub(crate) const GOOD: Color = Color::Indexed(77);
pub(crate) const BAD: Color = Color::Indexed(203);
pub(crate) const QUIET: Style = Style::new().fg(Color::Indexed(245));

pub(crate) fn heading(text: impl Into<String>) -> Line<'static> {
    Line::from(text.into()).bold().fg(ACCENT)
}

/// A label and its value.
pub(crate) fn fact(label: &str, value: impl ToString) -> Line<'static> {
    Line::from(vec![Span::styled(format!("{label:<10}"), QUIET), value.to_string().bold()])
}

/// A bar for `share` of `width` columns, to an eighth of a column.
pub(crate) fn bar(share: f32, width: u16, colour: Color) -> Span<'static> {
    let eighths = (share.clamp(0.0, 1.0) * f32::from(width) * 8.0).round() as usize;
    ("█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]).fg(colour)
}

/// Draws a well as large as fits beside a panel, both in the middle of the window. Returns the
/// panel.
pub(crate) fn well_and_panel(frame: &mut Frame<'_>, well: Well<'_>) -> Rect {
    let area = frame.area();
    let size = well.size_in(Size::new(area.width.saturating_sub(LEAST_PANEL + 2), area.height));
    let columns = [Constraint::Length(size.width), Constraint::Max(54)];
    let area = area.centered_vertically(Constraint::Length(size.height.max(24)));
    let [left, panel] = Layout::horizontal(columns).spacing(2).flex(Flex::Center).areas(area);
    frame.render_widget(well, left.centered_vertically(Constraint::Length(size.height)));
    panel
}

/// The smallest window for [`well_and_panel`].
pub(crate) fn least_beside_panel(well: Well<'_>) -> Size {
    let size = well.size_at(1);
    Size::new(size.width + 2 + LEAST_PANEL, size.height.max(18))
}
