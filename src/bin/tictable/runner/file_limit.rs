//! A limit on the size of files, which ends a flood even while we are stopped or after we die.

use std::{io, sync::Arc};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// While it lives it binds this process, and so every program that is started.
pub struct FileLimit {
    before: Rlimit,
}

impl FileLimit {
    pub fn set(bytes: u64) -> io::Result<Self> {
        // Our own standard error may be a longer log. Catching the signal makes that harmless.
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let before = getrlimit(Resource::Fsize);
        let current = Some(bytes.min(before.current.unwrap_or(u64::MAX)));
        setrlimit(Resource::Fsize, Rlimit { current, ..before })?;
        Ok(Self { before })
    }
}

impl Drop for FileLimit {
    fn drop(&mut self) {
        _ = setrlimit(Resource::Fsize, self.before);
    }
}
