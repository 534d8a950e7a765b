//! What a line tells about the format of its file.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    None,
    /// It has the form of a header, as a title above a record of any format may.
    Weak,
    /// It is a move or a position.
    Strong,
}
