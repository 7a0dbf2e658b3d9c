//! An allowance that fills each tick, up to a limit.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bucket {
    level: f32,
    most: f32,
}

impl Bucket {
    pub(crate) fn full(most: f32) -> Bucket {
        Bucket { level: most, most }
    }

    pub(crate) fn fill(&mut self, amount: f32) {
        self.level = (self.level + amount).min(self.most);
    }

    /// Takes nothing unless all of it is there.
    pub(crate) fn take(&mut self, amount: f32) -> bool {
        let enough = self.level >= amount;
        if enough {
            self.level -= amount;
        }
        enough
    }
}
