//! Which snapshots have come.

use redoubt_protocol::{Acknowledgement, Sequence};

#[derive(Default)]
pub(super) struct Receipts(Option<Acknowledgement>);

impl Receipts {
    pub(super) fn acknowledgement(&self) -> Option<Acknowledgement> {
        self.0
    }

    #[netfmt::agreed]
    pub(super) fn note(&mut self, sequence: Sequence) {
        let Some(had) = &mut self.0 else {
            self.0 = Some(Acknowledgement { newest: sequence, earlier: 0 });
            return;
        };
        let (ahead, behind) =
            (sequence.0.wrapping_sub(had.newest.0), had.newest.0.wrapping_sub(sequence.0));
        if (1..=32).contains(&behind) {
            had.earlier |= 1 << (behind - 1);
        } else if ahead > 0 {
            // One far behind starts the list afresh too, so that a false number cannot block it.
            let all = u64::from(had.earlier) << 1 | 1;
            *had = Acknowledgement {
                newest: sequence,
                earlier: all.unbounded_shl(u32::from(ahead) - 1) as u32,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(sequences: &[u16]) -> (u16, u32) {
        let mut receipts = Receipts::default();
        sequences.iter().for_each(|&it| receipts.note(Sequence(it)));
        receipts.0.map(|it| (it.newest.0, it.earlier)).unwrap()
    }

    #[test]
    fn only_what_came_is_acknowledged_in_whatever_order() {
        assert_eq!(after(&[65_534, 1, 0, 1]), (1, 0b101));
        assert_eq!(after(&[0, 32]), (32, 1 << 31));
        assert_eq!(after(&[0, 33]), (33, 0));
        assert_eq!(after(&[5, 20_000, 6, 7]), (7, 1));
    }
}
