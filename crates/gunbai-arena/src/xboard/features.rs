//! What an XBoard engine says that it can do.

/// The names and values of an engine's `feature` lines.
#[derive(Debug, Default)]
pub(super) struct Features(Vec<(String, String)>);

impl Features {
    /// Adds the words after `feature`, and gives the names among them.
    pub fn absorb(&mut self, mut text: &str) -> Vec<String> {
        let mut names = Vec::new();
        while let Some((name, rest)) = text.split_once('=') {
            let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
            let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
            self.0.push((name.trim().to_owned(), value.to_owned()));
            names.push(name.trim().to_owned());
            text = rest;
        }
        names
    }

    /// The last value given to `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    /// The names of the engine's own options.
    pub fn options(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(name, _)| name == "option").filter_map(|(_, value)| value.split(" -").next())
    }

    /// What the engine calls the game that we call `name`. XBoard's names often leave out "shogi".
    pub fn variant(&self, name: &str) -> Option<&str> {
        let offered =
            |wanted: &str| self.get("variants")?.split(',').map(str::trim).find(|&known| known == wanted);
        offered(name).or_else(|| offered(name.strip_suffix("shogi")?))
    }
}
