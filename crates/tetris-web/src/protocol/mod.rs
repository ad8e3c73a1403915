//! What the page asks of its engine, and what it is answered, as plain data.
//!
//! `page/src/engine/protocol.ts` has the same types, generated from these by the test in
//! `typescript.rs`. They use no other crate of ours, so that the test needs no WebAssembly.

/// Declares types that cross to the page as JSON, with the field names that TypeScript expects.
macro_rules! crossing {
    ($direction:ident: $($item:item)*) => {$(
        #[derive(serde::$direction)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod catalogue;
mod frame;
mod play;
mod request;
mod run;
mod setup;
mod study;
#[cfg(test)]
mod typescript;

#[cfg(target_os = "unknown")]
pub(crate) use {catalogue::*, frame::*, play::*, request::*, run::*, setup::*, study::*};
