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
        "lion" => {
            "M50 2L61 12L75 8L79 22L93 27L90 41L99 52L89 63L91 77L76 81L69 94L56 91L50 99L44 91L31 94L24 81L9 77\
             L11 63L1 52L10 41L7 27L21 22L25 8L39 12zM24 46C24 16 76 16 76 46C76 66 64 82 50 82S24 66 24 46z\
             M34 44a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0zM57 44a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z\
             M41 55H59L52 65L60 70L58 73L50 68L42 73L40 70L48 65z"
        }
        "giraffe" => {
            "M14 98L18 62Q20 54 32 52L48 47L58 14L55 1H61L65 9L71 9L90 23L87 31L72 28L69 60L70 98H61L57 74H32L23 98z\
             M31 62a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM47 59a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM58 42a3 3 0 1 0 6 0a3 3 0 1 0-6 0z"
        }
        "elephant" => {
            "M4 88V50C4 26 24 20 46 22C56 10 92 12 92 44V68Q92 75 99 73V82Q81 86 80 68L78 56L68 60V88H50V70H24V88z\
             M73 36a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM48 29C38 48 50 62 64 51L62 47C51 54 45 45 52 31z"
        }
        "chick" => {
            "M8 48Q24 56 40 46C32 14 76 8 80 32L95 38L79 45C86 66 76 80 58 83V91H68V96H36V91H51V84C24 84 10 70 8 48z\
             M61 33a4 4 0 1 0 8 0a4 4 0 1 0-8 0z"
        }
        "hen" => {
            "M2 20Q16 16 22 30Q26 48 44 48Q54 46 55 24Q46 8 58 8Q64-4 70 6Q84 2 80 18L97 28L84 33Q90 44 82 46\
             C86 68 74 80 58 83V92H70V97H36V92H50V84C16 84 6 60 10 40zM67 25a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z"
        }
        _ => return None,
    })
}
