//! The engine of the first screen: it trains, watches and scores, in the usual game only. The linker
//! leaves out all else, since nothing here leads to it.

fn main() {
    tetris_web::start_light();
}
