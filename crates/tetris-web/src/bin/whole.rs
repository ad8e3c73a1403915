//! The engine with every game and every request.

fn main() {
    tetris_web::start_whole();
}
