//! What a network is fitted to.

/// The latest positions of a game, each as the inputs that are on and the output that is wanted.
/// [`Fitter`](crate::Fitter) has an example.
#[derive(Clone, Debug)]
pub struct Examples {
    /// `longest` places for each example.
    inputs: Vec<u16>,
    labels: Vec<Label>,
    longest: usize,
    capacity: usize,
    /// The example that the next one replaces, once there are `capacity`.
    oldest: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Label {
    target: f32,
    /// How many of its places the example uses.
    length: u32,
}

impl Examples {
    /// Room for `capacity` examples, and for at least one, in each of which up to `longest` inputs
    /// are on.
    pub fn new(capacity: usize, longest: usize) -> Self {
        Self {
            inputs: Vec::new(),
            labels: Vec::new(),
            longest,
            capacity: capacity.max(1),
            oldest: 0,
        }
    }

    /// Adds an example. If there is no more room, it replaces the oldest.
    ///
    /// # Panics
    /// If more inputs are on than there is room for.
    pub fn push(&mut self, on: &[u16], target: f32) {
        assert!(on.len() <= self.longest, "an example has more inputs on than was declared");
        let mut place = self.labels.len();
        if place < self.capacity {
            self.labels.push(Label::default());
            self.inputs.resize(self.labels.len() * self.longest, 0);
        } else {
            place = self.oldest;
            self.oldest = (place + 1) % self.capacity;
        }
        self.inputs[place * self.longest..][..on.len()].copy_from_slice(on);
        self.labels[place] = Label { target, length: on.len() as u32 };
    }

    /// How many it holds.
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    /// The inputs that are on in one example, and its target.
    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> (&[u16], f32) {
        let Label { target, length } = self.labels[place];
        (&self.inputs[place * self.longest..][..length as usize], target)
    }
}
