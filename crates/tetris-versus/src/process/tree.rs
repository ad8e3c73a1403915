//! All the processes that a bot consists of, as Linux lists them. A wrapper script does no work
//! itself, so its own CPU time says nothing.

use std::{fs, time::Duration};

use nix::{
    sys::signal::{Signal, kill as send},
    time::clock_getcpuclockid,
    unistd::Pid,
};

/// The unit of the times in `/proc`, which Linux fixes for all programs.
const TICK: Duration = Duration::from_millis(10);

/// The fields of `/proc/PID/stat` that we need.
struct Stat {
    id: u32,
    parent: u32,
    group: u32,
    /// The CPU time of its children that have ended and that it has waited for.
    ended_children: Duration,
}

impl Stat {
    fn read(id: u32) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is the program's name in brackets, which may hold anything.
        let (_, after_name) = text.rsplit_once(')')?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        // Fields are numbered as in the manual page proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u32>().ok();
        let ended_children = TICK * field(16)? + TICK * field(17)?;
        Some(Self { id, parent: field(4)?, group: field(5)?, ended_children })
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.id as i32)
    }
}

/// The process `bot`, those in its `group`, and their descendants, even if they have left the group.
fn members(bot: u32, group: u32) -> Vec<Stat> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| Stat::read(entry.file_name().to_str()?.parse().ok()?));
    let (mut members, mut others): (Vec<_>, Vec<_>) =
        all.partition(|stat| stat.id == bot || stat.group == group);
    while let Some(place) =
        others.iter().position(|other| members.iter().any(|member| member.id == other.parent))
    {
        members.push(others.swap_remove(place));
    }
    members
}

/// The CPU time of all of them, and of those that have ended. `None` if none is listed.
pub(super) fn cpu_time(bot: u32, group: u32) -> Option<Duration> {
    let time = |member: &Stat| {
        let own = clock_getcpuclockid(member.pid()).and_then(|clock| clock.now());
        own.map_or(Duration::ZERO, Duration::from) + member.ended_children
    };
    members(bot, group).iter().map(time).reduce(|sum, time| sum + time)
}

/// Kills all of them.
pub(super) fn kill(bot: u32, group: u32) {
    for member in members(bot, group) {
        // It may have ended since it was listed.
        send(member.pid(), Signal::SIGKILL).ok();
    }
}
