//! The envelope of our binary files: eight bytes that name the format, its version (u32), the
//! contents, and a CRC-32 of all before it. Numbers are little-endian; a text is its length (u32) and its bytes.

/// One kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// What a message calls such a file.
    pub noun: &'static str,
    /// Its first bytes.
    pub magic: &'static [u8; 8],
    /// The version that this release writes.
    pub version: u32,
}

/// Why bytes are not a file of some [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// They are some other file.
    #[error("not a Gunbai {}", .0.noun)]
    Foreign(Format),
    /// A later release wrote them, in this version.
    #[error("the {} has format version {version}, and this release reads up to {}", .format.noun, .format.version)]
    Newer {
        /// The format as this release knows it.
        format: Format,
        /// The file's version.
        version: u32,
    },
    /// They were cut short or changed.
    #[error("the {} is damaged: {cause}", .format.noun)]
    Damaged {
        /// The format.
        format: Format,
        /// What is wrong.
        cause: String,
    },
}

impl Format {
    /// Begins a file.
    #[must_use]
    pub fn writer(self) -> Writer {
        Writer([self.magic.as_slice(), &self.version.to_le_bytes()].concat())
    }

    /// The contents of a file.
    ///
    /// # Errors
    /// If the envelope is not this format's, is newer, or is broken.
    pub fn reader(self, bytes: &[u8]) -> Result<Reader<'_>, FormatError> {
        let mut reader =
            Reader { format: self, rest: bytes.strip_prefix(self.magic).ok_or(FormatError::Foreign(self))? };
        let version = reader.word()?;
        if version > self.version {
            return Err(FormatError::Newer { format: self, version });
        }
        if bytes.split_last_chunk().is_none_or(|(body, sum)| crc32fast::hash(body).to_le_bytes() != *sum) {
            return Err(self.damaged("its checksum does not match"));
        }
        Ok(Reader { format: Format { version, ..self }, ..reader })
    }

    /// The error for a file whose contents make no sense.
    #[must_use]
    pub fn damaged(self, cause: impl ToString) -> FormatError {
        FormatError::Damaged { format: self, cause: cause.to_string() }
    }
}

/// A file being written.
pub struct Writer(Vec<u8>);

impl Writer {
    /// Adds bytes as they are.
    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.0.extend(bytes);
    }

    /// Adds a number.
    pub fn word(&mut self, word: u32) {
        self.bytes(word.to_le_bytes());
    }

    /// Adds a text.
    pub fn text(&mut self, text: &str) {
        self.word(text.len() as u32);
        self.bytes(text.bytes());
    }

    /// The whole file.
    #[must_use]
    pub fn seal(mut self) -> Vec<u8> {
        self.word(crc32fast::hash(&self.0));
        self.0
    }
}

/// A file being read. Each method fails if the file ends too early.
pub struct Reader<'a> {
    format: Format,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// The file's own version of its format.
    #[must_use]
    pub fn version(&self) -> u32 {
        self.format.version
    }

    /// The next `count` runs of `N` bytes.
    pub fn chunks<const N: usize>(&mut self, count: usize) -> Result<&'a [[u8; N]], FormatError> {
        let bytes = self.rest.split_off(..count.saturating_mul(N));
        Ok(bytes.ok_or_else(|| self.format.damaged("it ends too early"))?.as_chunks().0)
    }

    /// The next number.
    pub fn word(&mut self) -> Result<u32, FormatError> {
        Ok(u32::from_le_bytes(self.chunks(1)?[0]))
    }

    /// The next text.
    pub fn text(&mut self) -> Result<String, FormatError> {
        let length = self.word()? as usize;
        Ok(String::from_utf8_lossy(self.chunks::<1>(length)?.as_flattened()).into_owned())
    }
}
