//! The line of every message, in little space: most stand on the line after the one before.

/// The index and line of each message that does not.
#[derive(Debug, Default)]
pub(super) struct Lines(Vec<(u32, u64)>);

impl Lines {
    #[inline]
    pub fn push(&mut self, index: u32, line: u64) {
        if self.0.last().is_none_or(|&(first, its_line)| its_line + u64::from(index - first) != line) {
            self.0.push((index, line));
        }
    }

    /// Adds the lines of later messages, the first of which has the index `start`.
    pub fn append(&mut self, start: u32, later: &Self) {
        for &(index, line) in &later.0 {
            self.push(start + index, line);
        }
    }

    pub fn of(&self, index: u32) -> u64 {
        let runs = &self.0[..self.0.partition_point(|&(first, _)| first <= index)];
        runs.last().map_or(0, |&(first, line)| line + u64::from(index - first))
    }
}
