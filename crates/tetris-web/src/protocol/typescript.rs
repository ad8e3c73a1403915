//! Generates the page's types from the protocol's.

use std::{collections::BTreeMap, env, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use super::request::{Reply, Request};

const HEADER: &str = "\
// Generated from crates/tetris-web/src/protocol, which has the comments on the requests.
// To renew it, run `WRITE_TYPES=1 cargo test --package tetris-web`.
";

/// The declarations of some types and of all that those name, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let is_ours = T::output_path().is_some();
        if is_ours && !self.found.contains_key(&T::ident(&self.config)) {
            let docs = T::docs().unwrap_or_default();
            let declaration = format!("{docs}export {}", T::decl(&self.config));
            self.found.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_protocol() {
    // JSON has no big integers, and whatever may pass 53 bits crosses as text.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, found: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    let mut wanted = HEADER.to_owned();
    for line in declarations.found.values().flat_map(|text| [""].into_iter().chain(text.lines())) {
        wanted += line.trim_end();
        wanted += "\n";
    }

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("page/src/engine/protocol.ts");
    if env::var_os("WRITE_TYPES").is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    let found = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(found == wanted, "{} is out of date:\n{HEADER}", path.display());
}
