//! The line of every message, in little space: most stand on the line after the one before.

/// For so many messages there is one shortcut into the runs.
const STRIDE: u32 = 32;

#[derive(Debug, Default)]
pub(super) struct LineNumbers {
    /// The index and line of each message that does not.
    runs: Vec<(u32, u64)>,
    /// How many runs have begun before each stride, up to that of the last.
    shortcuts: Vec<usize>,
}

impl LineNumbers {
    #[inline]
    pub fn push(&mut self, index: u32, line: u64) {
        if self.runs.last().is_none_or(|&(first, its_line)| its_line + u64::from(index - first) != line) {
            self.shortcuts.resize((index / STRIDE) as usize + 1, self.runs.len());
            self.runs.push((index, line));
        }
    }

    /// Adds the lines of later messages, the first of which has the index `start`.
    pub fn append(&mut self, start: u32, later: &Self) {
        for &(index, line) in &later.runs {
            self.push(start + index, line);
        }
    }

    #[inline]
    pub fn of(&self, index: u32) -> u64 {
        let before = self.shortcuts.get((index / STRIDE) as usize).copied().unwrap_or(self.runs.len());
        let begun = before + self.runs[before..].iter().take_while(|&&(first, _)| first <= index).count();
        self.runs[..begun].last().map_or(0, |&(first, line)| line + u64::from(index - first))
    }
}
