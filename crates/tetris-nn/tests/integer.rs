//! The integer network against a plain one that is written out here, on every kernel.

use tetris_nn::{Change, Examples, Fitter, IntegerNetwork, IntegerShapeError, Kernel};

const INPUTS: usize = 40;
const SHAPES: [&[usize]; 7] = [&[32], &[64], &[96], &[128], &[64, 16], &[256, 32], &[512, 64]];

/// A small generator, so that the tests need no other crate.
struct Dice(u64);

impl Dice {
    fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    fn inputs(&mut self) -> Vec<u16> {
        (0..self.below(12)).map(|_| self.below(INPUTS) as u16).collect()
    }
}

/// One number at a time, as the manual describes it.
fn plain_output(network: &IntegerNetwork, on: &[u16], off: &[u16]) -> f32 {
    let hidden = network.hidden();
    let parameters: Vec<i16> = network.whole_parameters().collect();
    let (rows, mut later) = parameters.split_at((INPUTS + 1) * hidden[0]);
    let first_layer = (0..hidden[0]).map(|unit| {
        let weight = |&input: &u16| i64::from(rows[usize::from(input) * hidden[0] + unit]);
        let sum = weight(&(INPUTS as u16)) + on.iter().map(weight).sum::<i64>();
        ((sum - off.iter().map(weight).sum::<i64>()) as i16).max(0)
    });
    let mut values: Vec<i16> = first_layer.collect();
    let mut next_sum = |values: &[i16]| {
        let own = later.split_off(..=values.len()).unwrap();
        let products = values.iter().chain(&[512]).zip(own);
        products.map(|(&value, &weight)| i64::from(value) * i64::from(weight)).sum::<i64>() as i32
    };
    if let Some(&units) = hidden.get(1) {
        values = (0..units).map(|_| (next_sum(&values) >> 9).clamp(0, 32_767) as i16).collect();
    }
    next_sum(&values) as f32 / (512.0 * 512.0)
}

#[test]
fn every_kernel_gives_the_plain_output_even_where_sums_overflow() {
    let mut dice = Dice(1);
    for (hidden, reach) in SHAPES.into_iter().flat_map(|shape| [(shape, 600), (shape, 65_536)]) {
        let blank = IntegerNetwork::new(INPUTS, hidden).unwrap();
        let wholes =
            (0..blank.count()).map(|_| (dice.below(reach) as i32 - reach as i32 / 2) as i16);
        let network = blank.with_whole_parameters(wholes);
        for _ in 0..20 {
            let [start, on, off] = [dice.inputs(), dice.inputs(), dice.inputs()];
            let before = plain_output(&network, &start, &[]);
            let after = plain_output(&network, &[&start[..], &on].concat(), &off);
            for kernel in Kernel::available() {
                let network = network.clone().on(kernel);
                let mut accumulator = network.accumulator();
                network.update(&mut accumulator, Change::on(&start));
                let change = Change::on(&on).and_off(&off);
                let mut outputs = [0.0; 2];
                network.outputs(&accumulator, &[change, Change::default()], &mut outputs);
                assert_eq!(outputs, [after, before], "{hidden:?} on {kernel}");
                let spaced = |inputs: &[u16]| -> Vec<u16> {
                    inputs.iter().flat_map(|&input| [input, 0, 1]).collect()
                };
                network.update(
                    &mut accumulator,
                    Change::on(&spaced(&on)).and_off(&spaced(&off)).every(3),
                );
                assert_eq!(network.output(&accumulator), after, "{hidden:?} on {kernel}");
            }
        }
    }
}

#[test]
fn parameters_are_rounded_to_the_nearest_and_kept_in_range() {
    let network = IntegerNetwork::new(1, &[32]).unwrap();
    let given = [0.5, -0.25, 0.0029, -0.0031, 1e9, -1e9];
    let wholes: Vec<i16> = network.with_parameters(given).whole_parameters().take(7).collect();
    assert_eq!(wholes, [256, -128, 1, -2, 32_767, -32_767, 0]);
}

#[test]
fn a_wrong_shape_is_refused() {
    for hidden in [&[][..], &[0], &[48], &[544], &[32, 8], &[32, 80], &[32, 16, 16]] {
        let error = IntegerNetwork::new(5, hidden).unwrap_err();
        assert_eq!(error, IntegerShapeError::Hidden(hidden.into()));
    }
    assert_eq!(IntegerNetwork::new(0, &[32]).unwrap_err(), IntegerShapeError::Inputs(0));
    assert!(IntegerNetwork::new(65_537, &[32]).is_err());
}

/// The product of two numbers from 0 to 3, each given as a one-hot, which no linear function is.
fn products() -> Examples {
    let mut examples = Examples::new(16, 2);
    // These are pushed out again by the sixteen that follow.
    for _ in 0..5 {
        examples.push(&[0, 4], 100.0);
    }
    for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
        examples.push(&[a, 4 + b], f32::from(a * b));
    }
    examples
}

fn start(hidden: &[usize], kernel: Kernel) -> Fitter {
    let mut dice = Dice(2);
    Fitter::new(IntegerNetwork::new(8, hidden).unwrap().randomised(2.0, || dice.unit()).on(kernel))
}

#[test]
fn fitting_learns_a_product_with_the_same_bits_on_every_kernel() {
    for hidden in [&[32][..], &[64, 16]] {
        let fitted = |kernel| {
            let mut fitter = start(hidden, kernel);
            let mut dice = Dice(3);
            let errors = [0.01, 0.003, 0.0003]
                .map(|rate| fitter.fit(&products(), 150, rate, &mut |count| dice.below(count)));
            assert!(errors[0] > 0.1 && errors[2] < 0.05, "{hidden:?}: {errors:?}");
            fitter.state()
        };
        let expected = fitted(Kernel::PORTABLE);
        assert!(Kernel::available().into_iter().all(|kernel| fitted(kernel) == expected));
    }
}

#[test]
fn a_fitter_goes_on_from_its_state() {
    let steps = |fitter: &mut Fitter, seed| {
        let mut dice = Dice(seed);
        fitter.fit(&products(), 10, 0.01, &mut |count| dice.below(count));
    };
    let fresh = start(&[32, 16], Kernel::fastest());
    let mut whole = fresh.clone();
    steps(&mut whole, 4);
    let mut resumed = fresh.with_state(&whole.state()).unwrap();
    steps(&mut whole, 5);
    steps(&mut resumed, 5);
    assert_eq!(resumed.network(), whole.network());
    assert_ne!(resumed.network(), fresh.network());
    assert!(fresh.with_state(&whole.state()[1..]).is_none());
}
