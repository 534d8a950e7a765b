//! Puts the static site together.
//!
//! All but a few files are in a folder named after a hash of the content, so that no cache on the way can
//! mix two versions.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{self, Path};

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::tools::read;
use crate::{icons, wasm};

/// Contents by path, with `/` between folders.
type Files = BTreeMap<String, Vec<u8>>;

/// What the server says in a header.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; \
    img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; \
    form-action 'self'";

pub fn build(repository: &Path, target: &Path) -> Result<()> {
    let target = path::absolute(target)?;
    // Beside the site, where the type checker finds the bindings' types.
    let bindings = target.join("site-bindings/workers");
    wasm::build(repository, &target, &bindings)?;
    let (version, files) = lay_out(gather(repository, &bindings)?)?;

    let site = target.join("site");
    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    for (name, content) in &files {
        let path = site.join(name);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let megabytes = files.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    println!("{}: version {version}, {} files, {megabytes:.2} MB", site.display(), files.len());
    Ok(())
}

fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    // An editor's hidden files are no part of the site.
    let shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in WalkDir::new(folder).into_iter().filter_entry(shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(name, read(entry.path())?);
        }
    }
    Ok(files)
}

fn gzip(content: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(content)?;
    Ok(encoder.finish()?)
}

/// The page, the site's own files over it, and what the workers load.
fn gather(repository: &Path, bindings: &Path) -> Result<Files> {
    let crates = repository.join("crates");
    let mut files = read_folder(&crates.join("gunbai-server/page"))?;
    files.extend(read_folder(&crates.join("gunbai-web/site"))?);
    files.retain(|name, _| !name.ends_with(".d.ts"));
    files.insert("workers/gunbai.js".to_owned(), read(&bindings.join("gunbai.js"))?);

    let mut data = read_folder(&crates.join("gunbai-engine/networks"))?;
    data.extend(read_folder(&crates.join("gunbai-coach/puzzles"))?);
    data.insert("gunbai.wasm".to_owned(), read(&bindings.join("gunbai_bg.wasm"))?);
    for (name, content) in data {
        // Not `.gz`, which some servers would mark as an encoding for the browser to undo.
        files.insert(format!("data/{name}.gzip"), gzip(&content)?);
    }

    let icon = String::from_utf8(files["icon.svg"].clone())?;
    for side in [192, 512] {
        files.insert(format!("icon-{side}.png"), icons::render(&icon, side)?);
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        files.insert(format!("{licence}.txt"), read(&repository.join(licence))?);
    }
    Ok(files)
}

/// The version, and the files where they are served.
fn lay_out(mut files: Files) -> Result<(String, Files)> {
    let mut hash = Sha256::new().chain_update(include_str!("site.rs"));
    for (name, content) in &files {
        hash.update(name);
        hash.update(Sha256::digest(content));
    }
    let version = format!("{:x}", hash.finalize())[..12].to_owned();

    let mut take = |name| anyhow::Ok(String::from_utf8(files.remove(name).context(name)?)?);
    let (page, worker) = (take("index.html")?, take("service-worker.js")?);
    let page = site_page(&page, &version, &files)?;
    // An installed app knows its manifest and icons by their addresses.
    let stays = |name: &str| !name.contains('/') && name != "icon.svg";
    let mut files: Files = (files.into_iter())
        .map(|(name, content)| (if stays(&name) { name } else { format!("{version}/{name}") }, content))
        .collect();

    let checksum = |content| format!("sha256-{}", STANDARD.encode(Sha256::digest(content)));
    let checksums = BTreeMap::from_iter(files.iter().map(|(name, content)| (name, checksum(content))));
    let build = json!({ "version": version, "files": checksums });
    files.insert("service-worker.js".to_owned(), format!("const BUILD = {build};\n\n{worker}").into());
    files.insert("index.html".to_owned(), page.into());
    Ok((version, files))
}

/// The server's `index.html`, with this version's files and what makes it an app.
fn site_page(page: &str, version: &str, files: &Files) -> Result<String> {
    let page = page.replace("href=\"", &format!("href=\"{version}/"));
    let page = page.replace("src=\"", &format!("src=\"{version}/"));
    let mut head = vec![
        format!(r#"<meta http-equiv="content-security-policy" content="{POLICY}" />"#),
        r#"<link rel="manifest" href="manifest.webmanifest" />"#.to_owned(),
        r#"<link rel="apple-touch-icon" href="icon-192.png" />"#.to_owned(),
        // Ahead of the page, so that the app loads while the page does.
        format!(r#"<link rel="preload" as="fetch" href="{version}/data/gunbai.wasm.gzip" />"#),
        format!(r#"<script type="module" src="{version}/js/net/host.js"></script>"#),
    ];
    // Without these, each level of imports would cost a round trip.
    let modules = files.keys().filter(|name| name.starts_with("js/"));
    let preloads =
        modules.map(|name| format!("  <link rel=\"modulepreload\" href=\"{version}/{name}\" />\n  "));
    let (before, rest) = page.split_once("<title>").context("index.html has no title")?;
    let (rest, body) = rest.split_once("</head>").context("index.html has no head")?;
    head.push(format!("<title>{rest}{}</head>{body}", String::from_iter(preloads)));
    Ok(format!("{before}{}", head.join("\n    ")))
}
