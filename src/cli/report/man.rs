//! The manual page: one page with every subcommand, so that one file installs it.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

pub(crate) fn write(out: &mut Vec<u8>, command: Command) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    examples(out, &command)?;
    for subcommand in command.get_subcommands() {
        let page = Man::new(subcommand.clone());
        let mut sections = Vec::new();
        page.render_synopsis_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        examples(&mut sections, subcommand)?;
        let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(out, ".SH \"TALLYGRAM {}\"\n{about}.", subcommand.get_name().to_uppercase())?;
        out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}

fn examples(out: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    let text = command.get_after_long_help().or(command.get_after_help()).map(ToString::to_string).unwrap_or_default();
    let text = text.trim_start_matches("Examples:\n").replace('-', "\\-").replace('\'', "\\(aq");
    writeln!(out, ".SH EXAMPLES\n.nf\n{text}\n.fi")
}
