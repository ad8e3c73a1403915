//! The `serde` forms: what they look like, and what they refuse.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tetris_core::*;

/// Also goes through a format that does not describe itself.
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(serde_json::to_value(&value).unwrap(), form);
    assert_eq!(serde_json::from_value::<T>(form).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_stdvec(&value).unwrap()).unwrap(), value);
}

fn refused<T: DeserializeOwned + Debug>(form: Value, message: &str) {
    let error = serde_json::from_value::<T>(form).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn each_type_has_a_readable_form_that_reads_back() {
    let shape = Piece::T.shape().turned();
    round_trip(Piece::T, json!("T"));
    round_trip(shape, json!({"piece": "T", "orientation": 1}));
    round_trip(Placement::new(shape, 3), json!({"piece": "T", "orientation": 1, "x": 3}));
    round_trip(Size::default(), json!("10x20"));
    round_trip(TopOut::BeforeClear, json!("before-clear"));
    round_trip(Key::Rotate, json!("rotate"));
    round_trip(Gravity::default(), json!(4));

    let rules = Rules::new(Size::MIN, TopOut::AfterClear);
    let form = json!({"size": "4x4", "top_out": "after-clear"});
    round_trip(rules, form.clone());
    round_trip(Board::new(rules), json!({"rules": form, "rows": []}));
    // `Board::place` can leave a full row, a floating piece and cells in the spare rows.
    let rows = ["##..", "##..", "....", "####", "...."];
    let board = Board::parse(rules, &rows.join("\n")).unwrap();
    round_trip(board, json!({"rules": form, "rows": rows}));
}

#[test]
fn what_no_constructor_gives_is_refused() {
    refused::<Piece>(json!("Q"), "is not a piece");
    refused::<Shape>(json!({"piece": "O", "orientation": 1}), "O has no orientation 1");
    refused::<Placement>(json!({"piece": "I", "orientation": 2, "x": 0}), "no orientation 2");
    refused::<Placement>(json!({"piece": "I", "orientation": 0, "x": 256}), "256");
    refused::<Size>(json!("17x20"), "out of range");
    refused::<TopOut>(json!("never"), "not a top-out rule");
    refused::<Rules>(json!({"size": "4x4", "top_out": "after-clear", "hold": true}), "hold");
    refused::<Key>(json!("hold"), "hold");
    refused::<Gravity>(json!(0), "from 1 to 1000");
    refused::<Gravity>(json!(65_540), "from 1 to 1000");

    let rules = json!({"size": "4x4", "top_out": "before-clear"});
    refused::<Board>(json!({"rules": rules, "rows": ["#...."]}), "5 cells");
    refused::<Board>(json!({"rules": rules, "rows": vec!["#..."; 5]}), "row 5 of a board 4 high");
}
