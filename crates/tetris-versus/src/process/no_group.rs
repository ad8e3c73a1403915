//! Systems other than Unix have no process groups. A bot is not paused there, and only its first
//! process is killed.

use std::{
    io,
    process::{Child, Command},
};

pub(super) struct Group;

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self))
    }

    pub(super) fn pause(&self) {}

    pub(super) fn resume(&self) {}

    pub(super) fn kill(&self) {}
}
