//! The warnings that two records may be one message, or one id two messages.

use super::store::{Held, Judgement, Pairs};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot, counted};

pub(super) fn warn(judgement: &Judgement, held: &Held, findings: &mut Findings) {
    const ALIKE: &str = "with the time, sender and text of one in an earlier file counted again";
    let doubts = [
        (
            judgement.counted_twice,
            Code::Overlap,
            ALIKE,
            "if the files overlap, pass --merge-overlap; if they have ids, pass --id-column",
        ),
        (
            judgement.kept_apart,
            Code::DoubtfulIds,
            ALIKE,
            "their ids differ; to merge them all the same, pass --id-column none",
        ),
        (
            judgement.unlike,
            Code::DoubtfulIds,
            "with the id and sender of an earlier one, but another text, did not count",
            "if the ids begin anew in each file, pass --id-column none",
        ),
    ];
    for (Pairs(count, first), code, what, help) in doubts {
        let Some([copy, original]) = first.map(|pair| pair.map(|index| held.place_of(index))) else { continue };
        let [copy, original] = [copy, original].map(|(file, line)| Spot::new(file, line, b"", 0..0));
        let warning = Diagnostic::new(code, copy).with_message(format!("{} {what}", counted(count, "message")));
        findings.warn_once(warning.with_related(original, "the earlier one").with_help(help));
    }
}
