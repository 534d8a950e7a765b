//! How another program is started.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// How to start an engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// The executable: a path, or a name to look up in `PATH`.
    pub path: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Names and values of the options to set, in order.
    pub options: Vec<(String, String)>,
    /// Where it runs. By default that is its own folder, where engines keep their data; but a name in
    /// `PATH`, or a program that is given a file of this folder such as a script, runs where we do.
    pub directory: Option<PathBuf>,
}

impl Program {
    /// The program at `path`, with no arguments or options.
    #[must_use]
    pub fn new(path: impl Into<PathBuf>) -> Program {
        Program { path: path.into(), ..Program::default() }
    }

    /// A name for an engine that gives none.
    pub(crate) fn file_name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The folder that it moves to unasked.
    fn own_folder(&self) -> Option<&Path> {
        let is_given_a_file = self.arguments.iter().any(|argument| Path::new(argument).is_file());
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        folder.filter(|_| self.directory.is_none() && !is_given_a_file)
    }

    /// If `text` names something from where we run, but the program has moved to its own folder: the whole path.
    pub(crate) fn path_from_its_folder(&self, text: &str) -> Option<String> {
        self.own_folder()?;
        let path = path::absolute(text).ok().filter(|path| path.exists())?;
        path.into_os_string().into_string().ok()
    }

    pub(crate) fn command(&self) -> io::Result<Command> {
        // Systems differ on whether a relative path starts from the new directory.
        let is_bare_name = self.path.components().count() == 1;
        let mut command =
            Command::new(if is_bare_name { self.path.clone() } else { path::absolute(&self.path)? });
        command.args(&self.arguments).env_remove(crate::csa::PASSWORD_VARIABLE);
        if let Some(folder) = self.directory.as_deref().or(self.own_folder()) {
            command.current_dir(folder);
        }
        // Ctrl-C is for us alone, or the engine would die of it and lose the game under way.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        Ok(command)
    }
}
