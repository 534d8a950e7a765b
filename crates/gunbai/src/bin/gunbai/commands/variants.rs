//! `gunbai variants`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gunbai_games::{Variant, default_data_dir, variant_files, variants_dir};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai variants
  gunbai variants dobutsu > my-game.toml    A definition to start from
  gunbai variants my-game.toml              Check a file, and print it with all that it extends")]
pub struct Args {
    /// Print the definition of this game or file instead of the list
    #[arg(value_name = "V")]
    variant: Option<String>,
    /// List the variant files of this data folder instead of the usual one
    #[arg(long, value_name = "DIR", conflicts_with = "variant")]
    data: Option<PathBuf>,
    /// Print the list as JSON, one game on each line
    #[arg(long, conflicts_with = "variant")]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    if let Some(name) = args.variant {
        return Ok(out.write_all(Variant::load(&name)?.source().as_bytes())?);
    }
    let data_dir = args.data.or_else(default_data_dir);
    let files = data_dir.as_deref().map(variant_files).unwrap_or_default();
    let own = files.iter().filter_map(|file| Some((*file.variant.as_ref().ok()?, Some(file.path.as_path()))));
    let games: Vec<_> = Variant::built_in().into_iter().map(|variant| (variant, None)).chain(own).collect();
    let name_width = games.iter().map(|(variant, _)| variant.name().chars().count()).max().unwrap_or(0);
    for &(variant, path) in &games {
        writeln!(out, "{}", if args.json { json(variant, path) } else { row(variant, path, name_width) })?;
    }
    if let Some(folder) = data_dir.filter(|_| !args.json) {
        eprintln!(
            "\nA .toml file in {} adds a game to this list and to the page's menu.",
            variants_dir(&folder).display()
        );
    }
    let faults: Vec<String> =
        files.iter().filter_map(|file| Some(file.variant.as_ref().err()?.to_string())).collect();
    anyhow::ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn row(variant: Variant, path: Option<&Path>, name_width: usize) -> String {
    let spec = variant.spec();
    let board = format!("{}×{}", spec.width, spec.height);
    let about = if variant.description().is_empty() { &spec.title } else { variant.description() };
    let file = path.map(|path| format!(" ({})", path.display())).unwrap_or_default();
    format!("{:name_width$}  {board:5}  {about}{file}", spec.name)
}

fn json(variant: Variant, path: Option<&Path>) -> String {
    let spec = variant.spec();
    serde_json::json!({
        "name": spec.name,
        "title": spec.title,
        "description": variant.description(),
        "files": spec.width,
        "ranks": spec.height,
        "start": spec.start,
        "handicaps": spec.handicaps.iter().map(|handicap| &handicap.name).collect::<Vec<_>>(),
        "path": path.map(Path::to_string_lossy),
    })
    .to_string()
}
