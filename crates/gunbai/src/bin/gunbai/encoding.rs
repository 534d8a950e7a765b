//! `--encoding`, for every command that reads a record.

use gunbai_record::Encoding;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct EncodingArg {
    /// The record's encoding, such as shift_jis or windows-1251 [default: told from its content]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

impl EncodingArg {
    /// The library's reader, set to this encoding.
    pub fn reader(self) -> gunbai::Result<gunbai::Reader> {
        let reader = gunbai::Reader::new();
        match self.encoding {
            Some(encoding) => reader.encoding(&encoding.to_string()),
            None => Ok(reader),
        }
    }
}
