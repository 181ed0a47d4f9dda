//! One random poll, aimed at what solutions get wrong.

use super::print;
use super::sender::Sender;
use crate::app::contests::random::Random;
use crate::poll::ast::MessageLine;

const MAX_MESSAGES: usize = 10_000;
const VOTES: [&str; 4] = ["1", "2", "3", "4"];
/// The last has the 30 characters that the contest allows.
const NO_VOTES: [&str; 14] =
    ["", "1:", ":1", "2:3", "+1", "-2", "(3)", "01", "0", "5", "12", "4a", "yes", "1234567890abcdefghijKLMNO:+-()"];
/// For these shares, `votes / total * 100` falls short of the whole number: for the first four in double precision, and
/// for the last two in single.
const INEXACT_SHARES: [(usize, usize); 6] = [(29, 50), (29, 100), (57, 100), (58, 100), (53, 100), (59, 100)];

/// The text of one poll. `senders` are those of the poll before, of whom some return.
pub(in crate::app::contests) fn generate(random: &mut Random, senders: &mut Vec<Sender>, is_large: bool) -> String {
    senders.truncate(random.within(0..=2));
    let messages = if is_large {
        let people = random.pick(&[100, MAX_MESSAGES / 3, MAX_MESSAGES]);
        mixed(random, senders, people, MAX_MESSAGES)
    } else if random.one_in(12) {
        inexact_share(random, senders)
    } else {
        let (people, count) = (random.within(1..=4), random.within(1..=8));
        mixed(random, senders, people, count)
    };
    let spellings: Vec<_> = messages.iter().map(|&(sender, _)| senders[sender].spell(random)).collect();
    let lines = spellings.iter().zip(messages);
    print::poll(
        lines.map(|(sender, (_, content))| MessageLine { sender: sender.as_bytes(), content: content.as_bytes() }),
    )
}

/// The index of its sender, and its content.
type Message = (usize, &'static str);

/// `count` messages that are shared out among so many `people`. In some polls none is a vote.
fn mixed(random: &mut Random, senders: &mut Vec<Sender>, people: usize, count: usize) -> Vec<Message> {
    while senders.len() < people {
        let is_lookalike = !senders.is_empty() && random.one_in(2);
        senders.push(if is_lookalike { random.pick(senders).lookalike(random) } else { Sender::new(random) });
    }
    let has_votes = count == MAX_MESSAGES || !random.one_in(8);
    let mut messages = Vec::new();
    for index in 0..count {
        let contents = if has_votes && !random.one_in(3) { &VOTES[..] } else { &NO_VOTES[..] };
        messages.push((index % people, random.pick(contents)));
    }
    random.shuffle(&mut messages);
    messages
}

/// One vote from each sender, such that floating point gets the share of one choice wrong.
fn inexact_share(random: &mut Random, senders: &mut Vec<Sender>) -> Vec<Message> {
    let (votes, total) = random.pick(&INEXACT_SHARES);
    senders.resize_with(total, || Sender::new(random));
    let mut choices = VOTES;
    random.shuffle(&mut choices);
    let mut messages: Vec<_> = (0..votes).map(|sender| (sender, choices[0])).collect();
    messages.extend((votes..total).map(|sender| (sender, random.pick(&choices[1..]))));
    random.shuffle(&mut messages);
    messages
}
