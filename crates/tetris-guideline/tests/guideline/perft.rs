//! Perft against the figures of cobra-movegen, by Kixenon.

use tetris_core::{Board, Size};
use tetris_guideline::*;

fn field(rows: &str) -> Field {
    let board = Board::parse(Size::new(10, 40).unwrap(), &rows.replace(' ', "\n")).unwrap();
    Field::from_board(&board).unwrap()
}

fn tall() -> Field {
    let top = "##......## ##.#....## #..##.#..# #...#....# ##.....#.#";
    field(&format!("{top}{}", " ####.#####".repeat(14)))
}

fn perft(generator: Generator, field: Field, queue: &str) -> u64 {
    let queue: Vec<Piece> = queue.chars().map(|letter| letter.try_into().unwrap()).collect();
    generator.perft(&[field], &queue)
}

fn plain() -> Generator {
    Generator::default().with_spins(false).with_higher_spawn(false)
}

#[test]
fn each_depth_has_its_figure() {
    let a = field("##........ #...###### ##.####### #######.##");
    let b = field("...##..... ....#...## ###.###### ##..###### ###.###### #.########");
    let c = field("#.....##.. #.##...#.. ...#.#...# #....##..# ##.#....## #..##.#..# ##.####.##");
    for (field, queue, figures, with_spins) in [
        (Field::EMPTY, "IOLJS", [17, 153, 5_266, 188_374, 3_497_187], None),
        (Field::EMPTY, "TIOLJ", [34, 600, 5_578, 201_082, 7_451_934], None),
        (Field::EMPTY, "IIIII", [17, 289, 5_069, 92_025, 1_725_571], None),
        (Field::EMPTY, "TTTTT", [34, 1_182, 42_348, 1_559_914, 58_926_428], Some(62_131_610)),
        (a, "TSZLJ", [37, 672, 12_124, 447_698, 16_913_151], Some(17_305_308)),
        (b, "TJTLI", [36, 1_295, 48_563, 1_821_969, 35_530_592], Some(35_938_943)),
        (c, "ISZTO", [21, 376, 6_911, 257_018, 2_472_393], Some(2_512_970)),
        (tall(), "LTIJS", [40, 946, 7_681, 147_209, 1_267_175], Some(1_282_459)),
    ] {
        assert_eq!(
            [1, 2, 3, 4, 5].map(|depth| perft(plain(), field, &queue[..depth])),
            figures,
            "{queue}"
        );
        assert_eq!(
            with_spins.map(|_| perft(plain().with_spins(true), field, queue)),
            with_spins,
            "{queue}"
        );
    }
}

#[test]
fn the_second_spawn_row_adds_sequences_only_near_the_top() {
    let higher = plain().with_higher_spawn(true);
    let figures = [1, 2, 3, 4, 5].map(|depth| perft(higher, tall(), &"LTIJS"[..depth]));
    assert_eq!(figures, [40, 1_188, 17_110, 404_607, 4_139_675]);
    assert_eq!(perft(plain(), Field::EMPTY, "IIIIII"), 33_325_345);
    assert_eq!(perft(higher, Field::EMPTY, "IIIIII"), 33_325_413);
}
