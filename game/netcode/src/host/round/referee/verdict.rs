//! What the host makes of a hit report.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Dealt,
    /// It was true, but the target had died or broken before the report came.
    TooLate,
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    /// The shooter is not one of the machine's players.
    NotItsPlayer,
    NotANumber,
    /// The host ran no shot, blow or throw at that step.
    NoSuchAttack,
    /// It ran another sort.
    WrongWeapon,
    /// The attack has paid for all that it can.
    TooMany,
    /// The moment that the shooter claims to have seen is too long ago, or had not come.
    Stale,
    TooFar,
    OffAim,
    /// The missile cannot have been there then.
    OffPath,
    /// The shooter was somewhere else.
    NotFromThere,
    /// A wall is in the way.
    Blocked,
    /// The target was somewhere else.
    NotThere,
}

impl Refusal {
    /// As reports have it.
    pub fn name(self) -> &'static str {
        match self {
            Refusal::NotItsPlayer => "not_its_player",
            Refusal::NotANumber => "not_a_number",
            Refusal::NoSuchAttack => "no_such_attack",
            Refusal::WrongWeapon => "wrong_weapon",
            Refusal::TooMany => "too_many",
            Refusal::Stale => "stale",
            Refusal::TooFar => "too_far",
            Refusal::OffAim => "off_aim",
            Refusal::OffPath => "off_path",
            Refusal::NotFromThere => "not_from_there",
            Refusal::Blocked => "blocked",
            Refusal::NotThere => "not_there",
        }
    }
}
