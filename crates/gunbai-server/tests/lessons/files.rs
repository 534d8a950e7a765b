//! The lessons' files, which docs/programmers/content.md describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gunbai_coach::puzzles::Theme;
use gunbai_games::Variant;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::claims::Claim;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: Text,
    pub lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub piece: String,
    pub title: Text,
    pub theme: Option<Theme>,
    #[serde(default)]
    pub cures: Vec<String>,
    pub steps: Vec<LessonStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub en: String,
    pub ja: String,
    pub ru: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    pub position: String,
    pub text: Text,
    pub done: Option<Text>,
    #[serde(default)]
    pub marks: Vec<String>,
    #[serde(default)]
    pub arrows: Vec<String>,
    #[serde(default)]
    pub accept: Vec<String>,
    pub reply: Option<String>,
    #[serde(default)]
    then: Vec<Turn>,
    pub follow: Option<String>,
    pub refuse: Option<Refused>,
    pub ending: Option<u8>,
    pub play: Option<u8>,
    pub claim: Option<Claim>,
    pub ends: Option<String>,
    pub earns: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub accept: Vec<String>,
    pub reply: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refused {
    pub moves: Vec<String>,
    pub rule: String,
}

impl LessonStep {
    pub fn turns(&self) -> Vec<Turn> {
        let line = Vec::from_iter(self.follow.iter().flat_map(|line| line.split(' ').map(str::to_owned)));
        let guided =
            line.chunks(2).map(|moves| Turn { accept: moves[..1].to_vec(), reply: moves.get(1).cloned() });
        let first = Turn { accept: self.accept.clone(), reply: self.reply.clone() };
        guided.chain([first]).chain(self.then.clone()).filter(|turn| !turn.accept.is_empty()).collect()
    }

    /// How many kinds of task the step sets.
    pub fn tasks(&self) -> usize {
        let listed = [!self.accept.is_empty(), self.follow.is_some(), self.refuse.is_some()];
        listed.into_iter().chain([self.ending.is_some(), self.play.is_some()]).filter(|&is| is).count()
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("page/lessons")
}

fn read<T: DeserializeOwned>(name: &str) -> T {
    let path = folder().join(format!("{name}.json"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Each game's chapters, of which the first has the rules.
pub fn courses() -> Vec<(Variant, Vec<Chapter>)> {
    let course = |(game, names): (String, Vec<String>)| {
        assert_eq!(
            folder().join(&game).read_dir().unwrap().count(),
            names.len(),
            "{game}: a chapter is not listed"
        );
        (Variant::named(&game).unwrap(), names.iter().map(|name| read(&format!("{game}/{name}"))).collect())
    };
    read::<BTreeMap<_, _>>("index").into_iter().map(course).collect()
}

pub fn chapters(variant: Variant) -> Vec<Chapter> {
    courses().into_iter().find(|course| course.0 == variant).unwrap().1
}

pub fn lessons(chapters: &[Chapter]) -> impl Iterator<Item = &Lesson> {
    chapters.iter().flat_map(|chapter| &chapter.lessons)
}
