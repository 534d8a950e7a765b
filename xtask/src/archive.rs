//! Packs files into one folder of an archive. The same files always give the same bytes.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Member {
    pub name: String,
    pub content: Vec<u8>,
    pub is_program: bool,
}

impl Member {
    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

pub fn zip(folder: &str, members: &[Member]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        let options = SimpleFileOptions::default().unix_permissions(member.mode());
        archive.start_file(format!("{folder}/{}", member.name), options)?;
        archive.write_all(&member.content)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub fn tar_gz(folder: &str, members: &[Member]) -> Result<Vec<u8>> {
    /// The day that a zip gives its files, 1980-01-01. GNU tar warns of 1970.
    const MODIFIED: u64 = 315_532_800;
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for member in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(member.content.len() as u64);
        header.set_mode(member.mode());
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{}", member.name), member.content.as_slice())?;
    }
    Ok(archive.into_inner()?.finish()?)
}
