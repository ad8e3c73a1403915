//! What JavaScript calls. A request and its reply are each a list of byte strings, the first of them
//! JSON. With so little to cross, the build needs no tool beyond cargo.

use std::cell::RefCell;

use super::serving::Engine;

thread_local! {
    static ENGINE: RefCell<Option<Engine>> = RefCell::default();
    static REQUEST: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static REPLY: RefCell<Vec<Vec<u8>>> = RefCell::default();
}

pub(super) fn install(engine: Engine) {
    ENGINE.set(Some(engine));
}

/// Adds a part to the request, and says where to write it.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn request_part(length: usize) -> *mut u8 {
    let mut part = vec![0; length];
    let start = part.as_mut_ptr();
    REQUEST.with_borrow_mut(|parts| parts.push(part));
    start
}

/// Answers the request, and says how many parts the reply has.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn answer_request() -> usize {
    let reply = ENGINE.with_borrow_mut(|engine| {
        engine.as_mut().expect("the page calls main first").answer(REQUEST.take())
    });
    REPLY.set(reply);
    REPLY.with_borrow(Vec::len)
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn reply_start(part: usize) -> *const u8 {
    REPLY.with_borrow(|parts| parts[part].as_ptr())
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn reply_length(part: usize) -> usize {
    REPLY.with_borrow(|parts| parts[part].len())
}
