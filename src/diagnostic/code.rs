//! The catalogue: every diagnostic's stable code, its rule in plain words, and its label.

use std::fmt;

macro_rules! codes {
    ($($variant:ident $name:literal $rule:literal $label:literal)*) => {
        /// What kind of fault a diagnostic reports. Names are stable; wording may improve.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`: ", $rule, ".")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The stable name, such as `dash-by-parenthesis`.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The rule that was broken, in plain words.
            #[must_use]
            pub const fn rule(self) -> &'static str {
                match self { $(Self::$variant => $rule,)* }
            }

            /// What to write under the fault.
            pub(crate) const fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }
    };
}

codes! {
    // Phone numbers: characters
    EmptyNumber "empty-number" "a phone number cannot be empty" "expected a number here"
    Letter "letter" "a phone number cannot contain letters" "not a digit"
    UnexpectedCharacter "unexpected-character" "a phone number is made of digits, `+`, parentheses and dashes" "none of those"
    NotAscii "not-ascii" "the strict reading allows only ASCII" "not ASCII"
    SpaceInNumber "space-in-number" "the strict reading allows no spaces" "remove this space"
    EmailAddress "email-address" "this is an address, not a phone number" "has an `@`"
    Extension "extension" "a phone number cannot have an extension" "remove this extension"
    TwoNumbers "two-numbers" "only one phone number can stand here" "a second number"
    DestroyedNumber "destroyed-number" "a spreadsheet has destroyed this number: scientific notation drops digits" "the lost digits cannot be recovered"
    DecimalNumber "decimal-number" "a phone number cannot have decimal places" "a spreadsheet adds these"
    SpreadsheetMark "spreadsheet-mark" "a spreadsheet's text mark is not part of a phone number" "remove this mark"
    Scheme "scheme" "a channel prefix is not part of a phone number" "remove this prefix"

    // Phone numbers: punctuation
    DoubleZero "double-zero" "a country code follows `+`, not `00`" "write `+` for this"
    DoublePlus "double-plus" "a phone number has at most one `+`" "remove this `+`"
    PlusInside "plus-inside" "a `+` can stand only at the start" "not at the start"
    SeparatorAfterPlus "separator-after-plus" "the country code follows the `+` directly" "remove this"
    LeadingSeparator "leading-separator" "a phone number cannot begin with a separator" "remove this"
    TrailingSeparator "trailing-separator" "a phone number cannot end with a separator" "remove this"
    DoubleDash "double-dash" "a dash cannot stand next to another dash" "remove this dash"
    DashByParenthesis "dash-by-parenthesis" "a dash cannot stand next to a parenthesis" "remove this dash"
    DotOrSlash "dot-or-slash" "dots and slashes cannot separate digits" "remove this"
    SpaceInParentheses "space-in-parentheses" "parentheses hold the area code and nothing else" "remove this space"
    SeparatorInCountry "separator-in-country" "a separator cannot stand inside the country code" "remove this"
    SeparatorInArea "separator-in-area" "a separator cannot stand inside the area code" "remove this"
    SeparatorAfterTrunk "separator-after-trunk" "the area code follows the trunk `0` directly" "remove this"
    UnclosedParenthesis "unclosed-parenthesis" "a parenthesis that is opened must be closed" "never closed"
    UnopenedParenthesis "unopened-parenthesis" "a parenthesis that is closed must have been opened" "never opened"
    EmptyParentheses "empty-parentheses" "parentheses must hold an area code" "nothing between these"
    SecondParentheses "second-parentheses" "only the area code can stand in parentheses" "a second parenthesis"
    CountryInParentheses "country-in-parentheses" "a country code cannot stand in parentheses" "remove these parentheses"

    // Phone numbers: parts
    MissingCountry "missing-country" "a `+` must be followed by a country code" "expected a country code here"
    MissingPlus "missing-plus" "a country code must follow a `+`" "no `+` before these digits"
    CountryZero "country-zero" "a country code cannot begin with `0`" "begins with `0`"
    CountryTooLong "country-too-long" "a country code has at most 3 digits" "too many digits"
    MissingArea "missing-area" "a country code or trunk `0` must be followed by an area code" "nothing follows this"
    NoDefaultArea "no-default-area" "a local number alone needs a default area, and this country has none" "no area code"
    NoDefaultCountry "no-default-country" "without a default country, a number begins with its calling code" "a national number"
    TrunkAndParentheses "trunk-and-parentheses" "an area code follows a trunk `0` or stands in parentheses, not both" "remove this `0`"
    AreaZero "area-zero" "an area code cannot begin with `0`" "begins with `0`"
    AreaTooLong "area-too-long" "an area code has at most 3 digits" "too many digits"
    MissingLocal "missing-local" "an area code must be followed by a local number" "expected a local number here"
    LocalZero "local-zero" "a local number cannot begin with `0`" "begins with `0`"
    LocalTooShort "local-too-short" "a local number has at least 3 digits" "too few digits"
    LocalTooLong "local-too-long" "a local number has at most 8 digits" "too many digits"
    NationalTooShort "national-too-short" "an area code and a local number have at least 4 digits together" "too few digits"
    NationalTooLong "national-too-long" "an area code and a local number have at most 11 digits together" "too many digits"
    NumberTooLong "number-too-long" "a complete number has at most 15 digits" "too many digits"
    UnknownLength "unknown-length" "these digits are too many for a local number, and fit no national or international one" "no numbering plan has this length"
    AmbiguousCountry "ambiguous-country" "the country code could also end elsewhere, giving another number" "this could be a trunk `0`"

    // Files
    EmptyInput "empty-input" "the input is empty" "expected something to read"
    BinaryFile "binary-file" "the input must be text" "not text"
    BrokenGzip "broken-gzip" "the gzip data is damaged or cut short" "nothing can be read from here on"
    NotUtf8 "not-utf8" "text must be UTF-8, unless its encoding is named" "not UTF-8"
    NotPlainText "not-plain-text" "strict input is plain ASCII, with LF or CRLF after every line" "not allowed under --strict"
    LineTooLong "line-too-long" "a line, row or word can be at most 1 MiB long" "this goes on for more than 1 MiB"
    OtherFormat "other-format" "each subcommand reads its own format" "belongs to the other format"

    // Both contest formats
    ExpectedCount "expected-count" "a poll or case begins with a count" "not a count"
    CountTooLarge "count-too-large" "this count is larger than any input can hold" "too large"
    CountOutOfRange "count-out-of-range" "the contest limits this count" "outside the limits"
    Layout "layout" "strict input has one record a line, single spaces, no blank lines and plain numbers" "not allowed under --strict"
    MissingEnd "missing-end" "a contest file ends with a line `0`" "the input ends after this"
    TextAfterEnd "text-after-end" "nothing follows the final `0`" "this and all after it is not read"
    CutShort "cut-short" "the input must not end inside a poll or case" "the input ends here"

    // Polls
    CountMismatch "count-mismatch" "a count must agree with the messages that follow it" "the count"
    MissingColon "missing-colon" "a message is a phone number, a `:` and the content" "no `:` on this line"
    ContentTooLong "content-too-long" "the contest allows at most 30 characters of content" "past the 30th character"
    ContentCharacter "content-character" "the contest's content is made of ASCII letters, digits and `:+-()`" "none of those"
    SetAside "set-aside" "messages whose sender is not a number make neither a vote nor a participant" "the first of them"

    // Tables
    MissingColumn "missing-column" "a table needs a column of senders and a column of contents" "the header"
    AmbiguousColumn "ambiguous-column" "exactly one column must fit each role" "the header"
    RowAboveHeader "row-above-header" "messages stand below the header" "this looks like a message"
    RowWidth "row-width" "a row has as many cells as the header" "this row"
    BrokenQuote "broken-quote" "a quoted cell ends with its closing quote" "this quote is not closed at the end of a cell"
    NoMessages "no-messages" "the input holds no messages" "nothing follows this"
    UnknownDirection "unknown-direction" "a direction says that a message was received or that it was not" "neither"
    UnnamedTimes "unnamed-times" "a column under an unknown header holds times, and ignoring it could reverse the vote" "a time"
    InvalidTime "invalid-time" "a message that could count needs a time that can be read" "not a time"
    AmbiguousDate "ambiguous-date" "day and month could be swapped, and the result depends on which is which" "day first, or month first?"
    MixedDates "mixed-dates" "one file has the day first or the month first, not both" "the other way round"
    AmbiguousClock "ambiguous-clock" "a change of the clocks skips or repeats this time" "not one instant in this time zone"
    AssumedUtc "assumed-utc" "the time zone must be named where the result could depend on it" "no offset"
    CoarseTimes "coarse-times" "times that cannot order a sender's messages are used only if their column is named" "the first time"

    // Chain mail
    ExpectedNumber "expected-number" "friends, originators and thresholds are whole numbers" "not a whole number"
    PersonOutOfRange "person-out-of-range" "people are numbered from 1 to the case's count" "no such person"
    ThresholdTooLarge "threshold-too-large" "a threshold is a signed 64-bit integer" "does not fit"
    ThresholdOrder "threshold-order" "the first threshold cannot be greater than the second" "greater than the second threshold"
    RepeatedFriend "repeated-friend" "a friend is listed only once" "listed before"
    OwnFriend "own-friend" "nobody is their own friend" "this is the person's own number"
    LikelySlip "likely-slip" "a word too many or too few here shifts all that follows" "the lines stop matching the records here"
    MissingName "missing-name" "a case has one name for each person" "a number where the last name should be"
    NamesShareLine "names-share-line" "names stand one to a line when everything else does" "a name with a space in it?"
    TooManyMessages "too-many-messages" "the contest allows at most 100 messages in a case" "the 101st message"
    FriendlessOriginator "friendless-originator" "the contest promises that an originator has a friend" "has no friends"
    InvalidWord "invalid-word" "the contest's names and attributes are 1 to 20 ASCII letters" "not such a word"
    IncompleteEdge "incomplete-edge" "an edge needs two columns: from and to" "fewer than two labels"
    EdgeColumns "edge-columns" "the two ends of an edge are two different columns" "one column for both"
    MixedSeparators "mixed-separators" "this edge is split at a space, although it has another separator too" "read as two labels"
    IncompleteMessage "incomplete-message" "a message is an originator, two thresholds and three attributes" "fewer than six words"
    UnknownPerson "unknown-person" "a person is named by a label that the input has" "nobody has this label"

    // Others
    ImpossibleLength "impossible-length" "a country's numbers have one of its own lengths" "no number there has this length"
    UnassignedCode "unassigned-code" "a number begins with a calling code that is assigned" "no country has this code"
    UnassignedRange "unassigned-range" "under --assigned, a number lies in a range that is in use" "not in use"
    AssumedCountry "assumed-country" "a real number without a `+` or `00` needs the country to be named" "no country code"
    BrokenFile "broken-file" "a workbook, archive, JSON or XML file must be whole and well formed" "nothing can be read from here on"
    TooLarge "too-large" "a workbook or archive must keep within the limits on size and nesting" "past the limit"
    PassedOver "passed-over" "a part of a file that may hold senders must be read" "not read"
    MissingSheet "missing-sheet" "a sheet is picked by a name that the workbook has" "this workbook"
    RepeatedHeader "repeated-header" "a header that comes again has the same columns in the same order" "another header"
    RowsInCell "rows-in-cell" "a quoted cell whose lines look like rows may come from stray quotes" "all this is read as one cell"
    BackslashEscape "backslash-escape" "a quote in a quoted cell is doubled, not escaped with a backslash" "a backslash escape"
    AuditAsInput "audit-as-input" "an audit file is a result, not an export" "an audit's header"
    NamesOnly "names-only" "the senders' column holds numbers, not only names" "a name"
    LostReplies "lost-replies" "the way of matching must be named if a wider one finds more votes" "no vote as it stands"
    Overlap "overlap" "files that overlap are counted only if the rules say whether to merge them" "also in an earlier part"
    InvalidRules "invalid-rules" "a rules file is TOML with `version = 1`, and its keys are the long flags" "here"
    NotEdgeList "not-edge-list" "a network is read from an edge list, one friendship a line" "not an edge"
    Bipartite "bipartite" "the two sides of a bipartite network are both numbered from 1, and would be confused" "two kinds of node"
    AdjacencyList "adjacency-list" "an edge list has one friend a row; further cells are not read" "one more person"
    DroppedWords "dropped-words" "a line that is split at spaces has two labels; further words are not read" "not read"
    UnknownHeader "unknown-header" "a first row whose names are not known could be a header or data" "a header, or an edge?"
    UnknownCountry "unknown-country" "a country is named by its calling code, its ISO 3166 code or its English name" "none of those"
    DoubtfulIds "doubtful-ids" "an id stands for one message, and a message has one id" "this message"
    DoubtfulSenders "doubtful-senders" "the senders' column holds the numbers that people texted from" "the first sender"
    UnreadColumn "unread-column" "senders stand in the table's own column" "not read"
    UnsavedFormula "unsaved-formula" "a formula is read by the value that a spreadsheet saved with it" "not calculated"
    GuessedCountry "guessed-country" "a number has a length of the default country, or a `+` before its calling code" "the country would be a guess"
    DoubtfulZero "doubtful-zero" "a number has a leading `0` only where its country dials one" "the number would be a guess"
    RepeatedMessage "repeated-message" "a case's messages differ from each other" "the same as an earlier message"
    MixedLineEnds "mixed-line-ends" "all lines of a file end in the same way" "the first line that ends differently"
    ShadowedColumn "shadowed-column" "a dimension that has a built-in meaning does not name a column" "a column of the same name"
    AssumedChoices "assumed-choices" "the choices must be named unless they are plainly 1 to 4" "no vote for 1 to 4"
    DoubtfulSheet "doubtful-sheet" "a sheet that is hidden, or is called Sent, counts only if it is named" "this sheet"
    OneSender "one-sender" "ids tell the voters apart" "the only sender"
    Unsettled "unsettled" "messages that may have been lost are too few to change the outcome" "the first of them"
    UnmatchedLines "unmatched-lines" "a line that does not match the pattern is no message" "the line departs from the pattern here"
    MissingPages "missing-pages" "an export in pages is whole only with all its pages" "this page"
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
