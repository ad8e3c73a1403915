//! Files are told apart by their look.

use std::path::Path;

use tetris_arena::*;

use crate::{brain, descriptions::quick};

fn seen(name: &str, bytes: &[u8]) -> String {
    FileKind::of(name, bytes).map_or_else(|error| error.to_string(), |kind| kind.to_string())
}

#[test]
fn each_kind_is_known_whatever_its_name_and_encoding() {
    assert_eq!(seen("file", &brain("lame").to_bytes()), "an agent");
    for (text, kind) in [
        ("# mine\n[weights]\nholes = -4", "an agent"),
        ("kind = 'random'", "an agent"),
        ("base = 'cem'\n[optimizer]\npopulatoin = 8", "a recipe"),
        ("seeds = 3\n[variants.a]\nbase = 'cem'", "an experiment"),
        ("attack.combo = [0]", "a file of rules"),
        ("##........\n#...######", "a drawing of a board"),
        ("See https://fumen.zui.jp/?v115@vhAAgH for it", "a fumen"),
        ("{\"format\":\"tetris-versus\"}\n", "a match of the guideline game"),
        ("DDDRUD", "a replay of HATETRIS"),
        ("\u{A39}\u{507}\n", "a replay of HATETRIS"),
    ] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(seen("file", bytes), kind, "{text}");
        }
    }
}

#[test]
fn what_is_not_ours_is_called_what_it_is() {
    for (bytes, start) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], "file is a picture (PNG)"),
        (b"\xFF\xD8\xFF\xE0\0\x10JFIF\0", "file is a picture (JPG)"),
        (b"PK\x03\x04\0\0", "file is a file of another program (ZIP)"),
        (b"\x01\x02\0\x03", "file is binary data"),
        (b" \n", "file is empty"),
        (b"my best game\nso far", "file is text that begins \"my best game\""),
        (b"{\"a\": 1}", "file is text that begins"),
    ] {
        assert!(seen("file", bytes).starts_with(start), "{}", seen("file", bytes));
    }
}

#[test]
fn whatever_a_game_records_opens_as_that_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recording");
    for &game in Description::all() {
        let mut bytes = Vec::new();
        let arena = quick(game).with_max_pieces(Some(7)).arena();
        arena.trace(&brain("dt-20"), 0, 1, &mut bytes).unwrap();
        std::fs::write(&path, bytes).unwrap();
        assert!(FileKind::of_file(&path).unwrap().is_playback());
        let playback = Playback::open(&path).unwrap();
        assert_eq!((playback.description(), playback.steps()), (Some(game), 8));
    }
}

#[test]
fn the_plain_way_to_open_keeps_the_error_of_a_trace() {
    assert!(matches!(Playback::open(Path::new("missing.jsonl")), Err(LabError::Trace(_))));
    assert!(matches!(Playback::open_with(Path::new("missing.jsonl"), &[]), Err(LabError::File(_))));
}
