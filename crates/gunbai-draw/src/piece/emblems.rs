//! One-colour emblems for the pieces that have a well-known one.

/// The path, in one square and filled even-odd, of the piece called `name`.
pub(super) fn emblem(name: &str) -> Option<&'static str> {
    Some(match name.trim_end_matches(" general") {
        "king" => "M16 76L8 26L32 47L50 12L68 47L92 26L84 76zM16 82H84V94H16z",
        "rook" => "M20 8H34V20H43V8H57V20H66V8H80V34L69 42L72 78L84 84V94H16V84L28 78L31 42L20 34z",
        "bishop" => {
            "M50 2C74 20 84 46 70 76H30C16 46 26 20 50 2zM46 28V40H36V48H46V64H54V48H64V40H54V28zM20 82H80V94H20z"
        }
        // The sun and the moon are the old signs of gold and silver.
        "gold" => {
            "M50 6L59 20L74 13L75 30L92 32L84 47L96 58L81 65L83 82L66 80L59 96L50 84L41 96L34 80L17 82L19 65L4 58\
             L16 47L8 32L25 30L26 13L41 20zM28 52a22 22 0 1 0 44 0a22 22 0 1 0-44 0zM36 52a14 14 0 1 0 28 0a14 14 0 1 0-28 0z"
        }
        "silver" => "M60 9A43 43 0 1 0 90 70A35 35 0 0 1 60 9z",
        "knight" => {
            "M18 94C14 60 20 28 48 18L53 3L62 18C68 22 71 28 73 33L89 56C91 62 84 70 77 67C69 61 61 60 55 53\
             C54 68 76 74 78 94zM58 35a4 4 0 1 0 8 0a4 4 0 1 0-8 0z"
        }
        "lance" => "M50 0C56 16 68 30 68 42L55 54V60H68V68H55V98H45V68H32V60H45V54L32 42C32 30 44 16 50 0z",
        "pawn" => "M42 46A17 17 0 1 1 58 46L66 50V56H58C59 70 66 77 76 82V92H24V82C34 77 41 70 42 56H34V50z",
        _ => return None,
    })
}
