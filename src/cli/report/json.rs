//! JSON Lines: one object for each poll, group, message summary or number.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// An object with these fields, in this order.
macro_rules! object {
    ($($field:ident: $value:expr),* $(,)?) => {{
        // On a module, so that it covers the derived `impl` too.
        #[allow(non_camel_case_types, reason = "each type parameter is named after its field")]
        mod fields {
            #[derive(serde::Serialize)]
            pub struct Object<$($field),*> { $(pub $field: $field),* }
        }
        fields::Object { $($field: $value),* }
    }};
}
pub(crate) use object;

/// An array that is written as it is made: a group's may not fit in memory.
pub(crate) struct Array<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(crate) fn line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}
