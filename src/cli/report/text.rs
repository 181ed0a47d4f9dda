//! Users' text on a terminal.

/// Without an early exit, so that it is vectorised.
pub(crate) fn is_printable_ascii(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}
