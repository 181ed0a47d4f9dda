//! The senders who may not vote, and the list that names them.

use std::collections::HashSet;
use std::sync::Arc;

use crate::diagnostic::{Code, Findings};
use crate::error::{Error, ReadError};
use crate::input::{Reader, Source, Unit};
use crate::phone::{self, CompleteForm, Reading};
use crate::text;

/// Senders who make no vote and no participant. By default nobody.
#[derive(Clone, Debug, Default)]
pub struct Barred {
    numbers: Arc<HashSet<CompleteForm, foldhash::fast::RandomState>>,
    listed: usize,
}

impl Barred {
    /// Reads a list with one number a line, loosely and with the defaults of `phones`. A `#` begins a
    /// comment.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a number is faulty, which `findings` then show; or a failure to read.
    pub fn read(source: Source<'_>, phones: &phone::Parser, findings: &mut Findings) -> Result<Self, Error> {
        let loose = phones.with_reading(Reading::Loose).with_mobile_senders(true);
        let (mut numbers, mut as_in_logs) = (Vec::new(), Vec::new());
        let read = Reader::open(source, Unit::Line, false).and_then(|mut reader| {
            match reader.head(1) {
                // An empty file is likelier a failed export than a list of nobody.
                Err(ReadError::Fault(fault)) if fault.code() == Code::EmptyInput => {
                    findings.warn_once(fault.with_message("this list is empty, so nobody is barred"));
                }
                head => reader.put_back(head?),
            }
            reader.blocks().try_for_each(|block| {
                let block = block?;
                let uncommented = block.lines().filter_map(|line| line.split(|&byte| byte == b'#').next());
                for text in uncommented.filter(|text| !text::trim(text, text::is_blank).is_empty()) {
                    match loose.number(text) {
                        Some(number) => numbers.push(number.complete()),
                        None => findings.error(|| phone::fault::invalid(&loose, text, |part| block.spot(part))),
                    }
                    // The loose reading mends a few spellings that a log's reading takes as they are.
                    as_in_logs.extend(phones.number(text).map(|number| number.complete()));
                }
                Ok::<(), ReadError>(())
            })
        });
        findings.record_fault(read)?;
        findings.to_result()?;
        let listed = numbers.iter().copied().collect::<Self>().listed;
        Ok(Self { listed, ..numbers.into_iter().chain(as_in_logs).collect() })
    }

    /// Whether `sender` is barred.
    #[must_use]
    #[inline]
    pub fn contains(&self, sender: CompleteForm) -> bool {
        !self.is_empty() && self.numbers.contains(&sender)
    }

    /// How many senders are barred.
    #[must_use]
    pub fn len(&self) -> usize {
        self.listed
    }

    /// Whether nobody is.
    #[must_use]
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listed == 0
    }
}

impl FromIterator<CompleteForm> for Barred {
    fn from_iter<I: IntoIterator<Item = CompleteForm>>(numbers: I) -> Self {
        let numbers: HashSet<_, _> = numbers.into_iter().collect();
        Self { listed: numbers.len(), numbers: Arc::new(numbers) }
    }
}
