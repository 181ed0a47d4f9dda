//! Diagnostics in the manner of rustc, drawn by annotate-snippets.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Severity, Spot};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Painter {
    pub coloured: bool,
}

impl Painter {
    pub fn diagnostic(self, diagnostic: &Diagnostic) -> String {
        let (parts, spot) = (diagnostic.wording(), diagnostic.spot());
        let mut places = vec![(spot, AnnotationKind::Primary, &parts.label)];
        places.extend(parts.related.iter().map(|(spot, label)| (spot, AnnotationKind::Context, label)));

        let snippets = places.iter().map(|&(spot, kind, label)| {
            // An empty source would be drawn as no line at all.
            let source = if spot.excerpt().is_empty() { " " } else { spot.excerpt() };
            let snippet = Snippet::source(source).path(spot.file()).line_start(spot.line().try_into().unwrap_or(0));
            snippet.annotation(kind.span(spot.underline()).label(label))
        });
        let group =
            Group::with_title(level(diagnostic.severity()).primary_title(&parts.message).id(diagnostic.code().name()))
                .elements(snippets)
                .elements(parts.note.iter().map(|note| Level::NOTE.message(note)))
                .elements(parts.help.iter().map(|help| Level::HELP.message(help)));
        let mut drawn = self.draw(group) + "\n";
        for (spot, ..) in places {
            drawn = with_true_column(&drawn, spot);
        }
        drawn
    }

    /// A message that has no place in the input.
    pub fn headline(self, severity: Severity, message: &str) -> String {
        self.draw(Group::with_title(level(severity).primary_title(message)))
    }

    fn draw(self, group: Group<'_>) -> String {
        let renderer = if self.coloured { Renderer::styled() } else { Renderer::plain() };
        // Excerpts are cut already, and must not be cut again.
        renderer.term_width(4096).render(&[group]) + "\n"
    }
}

fn level(severity: Severity) -> Level<'static> {
    if severity == Severity::Error { Level::ERROR } else { Level::WARNING }
}

/// The renderer counts columns in the excerpt, which is escaped and may be cut.
fn with_true_column(drawn: &str, spot: &Spot) -> String {
    let place = |column| format!("{}:{}:{column}\n", spot.file(), spot.line());
    drawn.replacen(&place(spot.excerpt()[..spot.underline().start].chars().count() + 1), &place(spot.column()), 1)
}
