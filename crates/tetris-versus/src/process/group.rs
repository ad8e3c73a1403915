//! A bot's process group on Unix, by which signals reach whatever the bot starts in turn.

use std::{
    io::{self, Write},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};

/// If we are killed, no code of ours can end the bots. So each has a watchdog, which reads the
/// group's number and then waits for its input to close. Only our death closes it. The bot's input
/// has then closed too, and the watchdog wakes the bot and gives it a moment to notice that.
const WATCHDOG: &str = r#"
read group || exit
read nothing
kill -s CONT -- "-$group" || exit
sleep 0.5
kill -s KILL -- "-$group"
"#;

pub(super) struct Group {
    id: Pid,
    _watchdog: Watchdog,
}

struct Watchdog(Child);

impl Group {
    /// Starts `command` as the leader of a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // The watchdog has a group of its own, where neither Ctrl-C nor a pause of the bot reaches it.
        let mut watchdog = Watchdog(shell.process_group(0).spawn()?);
        let child = command.process_group(0).spawn()?;
        let input = watchdog.0.stdin.as_mut().expect("it is piped");
        // This fails only if someone has killed the watchdog, which does not keep the bot from playing.
        input.write_all(format!("{}\n", child.id()).as_bytes()).ok();
        let group = Self { id: Pid::from_raw(child.id() as i32), _watchdog: watchdog };
        Ok((child, group))
    }

    pub(super) fn pause(&self) {
        self.signal(Signal::SIGSTOP);
    }

    pub(super) fn resume(&self) {
        self.signal(Signal::SIGCONT);
    }

    pub(super) fn kill(&self) {
        self.signal(Signal::SIGKILL);
    }

    fn signal(&self, signal: Signal) {
        // The group may be empty already.
        killpg(self.id, signal).ok();
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
