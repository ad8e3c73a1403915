//! Feature values that are known from elsewhere.

use serde_json::{Value, json};
use tetris_core::*;
use tetris_features::{Feature::*, *};

/// The value after dropping an upright I in column `x`.
fn value(feature: Feature, drawing: &str, x: usize) -> f32 {
    let board = Board::parse(Size::new(6, 12).unwrap(), &drawing.replace(' ', "\n")).unwrap();
    let (after, landing) = board.after(Placement::new(Piece::I.shape(), x)).unwrap();
    feature.value(&after, landing)
}

/// The fixture holds values computed by MDPTetris (Christophe Thiery and Bruno Scherrer).
#[test]
fn every_kernel_agrees_with_mdptetris() {
    let columns = "landing-height eroded-cells row-transitions column-transitions holes \
        cumulative-wells well-shafts hole-depth rows-with-holes diversity";
    let mut checked = 0;
    for line in include_str!("../data/mdptetris.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let rows: Vec<String> = case["rows"].as_array().unwrap().iter().map(text).collect();
        let size: Size = text(&case["size"]).parse().unwrap();
        let board = Board::parse(size, &rows.join("\n")).unwrap();
        let view = View::new(&board, text(&case["piece"]).parse().unwrap());
        let expected = case["placements"].as_array().unwrap();
        assert_eq!(view.outcomes().count(), expected.len());
        for (i, name) in columns.split_whitespace().enumerate() {
            let weights = Weights::new([(Feature::named(name).unwrap(), 1.0)]).unwrap();
            for kernel in Kernel::available() {
                let scores = Scorer::new(&weights, kernel).scores(&view);
                let scores = scores.into_iter().filter(|score| score.is_finite());
                for ((_, landing), score) in view.outcomes().zip(scores) {
                    let same = expected.iter().find(|p| p["cells"] == json!(landing.cells()));
                    assert_eq!(same.unwrap()["values"][i].as_f64(), Some(score.into()), "{name}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 5000, "{checked}");
}

#[test]
fn a_well_three_deep_is_six() {
    let well = "#.#... #.#... #.#...";
    assert_eq!((value(CumulativeWells, well, 5), value(WellShafts, well, 5)), (6.0, 6.0));
}

#[test]
fn the_two_well_sums_differ_where_a_covered_well_widens() {
    let covered = "###... #.#... #..... #.....";
    assert_eq!((value(CumulativeWells, covered, 5), value(WellShafts, covered, 5)), (3.0, 6.0));
}

#[test]
fn features_describe_the_board_after_clearing() {
    let drawing = "#####. .####.";
    let values =
        [Lines, Holes, MaxHeight, ErodedCells, LandingHeight].map(|f| value(f, drawing, 5));
    assert_eq!(values, [1.0, 0.0, 3.0, 1.0, 1.5]);
}

#[test]
fn a_lone_column_seven_high_squares_to_49() {
    let column = "#..... #..... #.....";
    assert_eq!((value(SquaredHeights, column, 0), value(SquaredGaps, column, 0)), (49.0, 49.0));
}

#[test]
fn weights_must_be_finite_and_single() {
    for bad in [f32::NAN, f32::INFINITY, -1e31] {
        assert!(matches!(Weights::new([(Holes, bad)]), Err(WeightsError::OutOfRange(Holes, _))));
    }
    let twice = Weights::new([(Holes, 1.0), (Lines, 1.0), (Holes, 2.0)]);
    assert_eq!(twice, Err(WeightsError::Repeated(Holes)));
    assert_eq!(Weights::new([(Step(15), 1.0)]), Err(WeightsError::NoSuchColumn(Step(15))));
}
