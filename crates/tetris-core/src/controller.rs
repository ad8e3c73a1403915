//! Players of the falling game.

use crate::{Board, Falling, Key, View};

/// A player that presses keys. What it presses must depend on the view and the piece alone.
///
/// ```
/// use tetris_core::{Board, Controller, Falling, Gravity, Key, Keyboard, Piece, View};
///
/// struct HoldLeft;
///
/// impl Controller for HoldLeft {
///     fn steer(&self, _: &View<'_>, keyboard: &mut Keyboard<'_>) {
///         while !keyboard.falling().is_locked() {
///             keyboard.press(Key::Left);
///         }
///     }
/// }
///
/// let board = Board::default();
/// let falling = Falling::new(&board, Piece::O, Gravity::default());
/// let locked = Keyboard::play(&HoldLeft, &View::new(&board, Piece::O), falling, None);
/// assert_eq!((locked.placement().x(), locked.y()), (0, 0));
/// ```
pub trait Controller: Send + Sync {
    /// Steers the view's piece, one key a tick, until it locks. If it returns sooner, no further
    /// key is pressed. Getting a whole fall at once lets it keep its work from tick to tick.
    fn steer(&self, view: &View<'_>, keyboard: &mut Keyboard<'_>);

    /// Steers in many independent games, just as [`Controller::steer`] would in each. The simulator
    /// calls this one, so that a controller can work on several games' ticks at once.
    fn steer_many(&self, views: &[View<'_>], keyboards: &mut [Keyboard<'_>]) {
        for (view, keyboard) in views.iter().zip(keyboards) {
            self.steer(view, keyboard);
        }
    }

    /// See [`Agent::effort`](crate::Agent::effort).
    fn effort(&self, previews: usize) -> u32 {
        let _ = previews;
        10
    }
}

/// A controller's only access to the game. [`Controller`] has an example.
#[derive(Debug)]
pub struct Keyboard<'a> {
    board: &'a Board,
    falling: Falling,
    pressed: Option<&'a mut Vec<Key>>,
    ticks: u32,
}

impl Keyboard<'_> {
    /// Lets `controller` steer `falling` until it locks. Each tick's key is added to `pressed`.
    pub fn play(
        controller: &dyn Controller,
        view: &View<'_>,
        falling: Falling,
        pressed: Option<&mut Vec<Key>>,
    ) -> Falling {
        let mut keyboard = Keyboard { board: view.board(), falling, pressed, ticks: 0 };
        controller.steer(view, &mut keyboard);
        keyboard.let_go()
    }

    /// As [`Keyboard::play`] for the piece of each view, through [`Controller::steer_many`].
    pub fn play_many(controller: &dyn Controller, views: &[View<'_>], pieces: &mut [Falling]) {
        Self::time_many(controller, views, pieces, &mut []);
    }

    /// As [`Keyboard::play_many`]. Each of `ticks` gets the ticks that its piece took to lock.
    ///
    /// ```
    /// use tetris_core::{Board, Controller, Falling, Gravity, Key, Keyboard, Piece, View};
    ///
    /// struct TwoLeft;
    ///
    /// impl Controller for TwoLeft {
    ///     fn steer(&self, _: &View<'_>, keyboard: &mut Keyboard<'_>) {
    ///         // The last key comes too late, since the drop has locked the piece.
    ///         for key in [Key::Left, Key::Left, Key::Drop, Key::Left] {
    ///             keyboard.press(key);
    ///         }
    ///     }
    /// }
    ///
    /// let board = Board::default();
    /// let mut pieces = [Falling::new(&board, Piece::O, Gravity::default())];
    /// let mut ticks = [0];
    /// Keyboard::time_many(&TwoLeft, &[View::new(&board, Piece::O)], &mut pieces, &mut ticks);
    /// assert_eq!(ticks, [3]);
    /// ```
    pub fn time_many(
        controller: &dyn Controller,
        views: &[View<'_>],
        pieces: &mut [Falling],
        ticks: &mut [u32],
    ) {
        const CHUNK: usize = 64;
        let mut ticks = ticks.iter_mut();
        for (views, pieces) in views.chunks(CHUNK).zip(pieces.chunks_mut(CHUNK)) {
            let count = views.len().min(pieces.len());
            let mut keyboards: [Keyboard<'_>; CHUNK] = std::array::from_fn(|i| {
                let i = i.min(count - 1);
                Keyboard { board: views[i].board(), falling: pieces[i], pressed: None, ticks: 0 }
            });
            controller.steer_many(&views[..count], &mut keyboards[..count]);
            for (piece, keyboard) in pieces.iter_mut().zip(&mut keyboards[..count]) {
                *piece = keyboard.let_go();
                if let Some(ticks) = ticks.next() {
                    *ticks = keyboard.ticks;
                }
            }
        }
    }

    fn let_go(&mut self) -> Falling {
        while !self.falling.is_locked() {
            self.press(Key::Wait);
        }
        self.falling
    }

    /// The piece as it is now.
    #[inline]
    pub fn falling(&self) -> Falling {
        self.falling
    }

    /// Spends one tick on `key`. Once the piece is locked, nothing happens.
    #[inline]
    pub fn press(&mut self, key: Key) {
        if self.falling.is_locked() {
            return;
        }
        if let Some(pressed) = &mut self.pressed {
            pressed.push(key);
        }
        self.ticks += 1;
        self.falling.press(self.board, key);
    }
}
