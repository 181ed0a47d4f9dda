//! Parses and formats one number a line with rlibphonenumber. It does not ask whether they are valid.

use std::io::{BufWriter, Write};

use rlibphonenumber::{PHONE_NUMBER_UTIL, PhoneNumberFormat, enums::Region};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?;
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    for line in numbers.lines() {
        let number = PHONE_NUMBER_UTIL.parse(line, Some(Region::IR))?;
        writeln!(out, "{line}\t{}", &number.format_as(PhoneNumberFormat::E164)[1..])?;
    }
    Ok(out.flush()?)
}
