//! Finds who is reached by each of many messages. It knows nothing of thresholds, attributes or text.
//!
//! A message that reaches one member of a strongly connected component reaches them all. So the
//! components are found once, and messages are followed from component to component, 64 at a time.

use std::collections::BinaryHeap;
use std::mem;

use super::graph::{Graph, Index};

/// The number of a strongly connected component. No edge leads from a component to a higher one.
pub(crate) type Component = u32;

/// How many messages are followed together: one for each bit of a word.
const BATCH: usize = u64::BITS as usize;

/// The graph that has one node for each strongly connected component of a friend graph.
#[derive(Debug)]
pub(crate) struct Condensation {
    /// Each person's component.
    components: Vec<Component>,
    /// Each component's people.
    members: Graph,
    /// For each component, the others to which its members forward.
    successors: Graph,
}

/// A set of messages out of one batch.
pub(crate) struct Batch {
    number: usize,
    bits: u64,
}

impl Condensation {
    pub fn new(friends: &Graph) -> Self {
        let (components, members) = strongly_connected_components(friends);
        let mut successors = Graph::default();
        for component in members.people() {
            let friends = members.neighbours(component).iter().flat_map(|&member| friends.neighbours(member));
            successors.push(friends.map(|&friend| components[friend as usize]).filter(|&other| other != component));
        }
        Self { components, members, successors }
    }

    pub fn component_of(&self, person: Index) -> Component {
        self.components[person as usize]
    }

    fn len(&self) -> usize {
        self.members.people().len()
    }

    /// Tells `visit` which of the messages from these `origins` reach which component, batch by
    /// batch. A component that is not reached costs nothing.
    pub fn propagate(&self, origins: &[Index], mut visit: impl FnMut(Component, Batch)) {
        let mut frontier = Frontier { arrived: vec![0; self.len()], waiting: BinaryHeap::new() };
        for (number, origins) in origins.chunks(BATCH).enumerate() {
            for (bit, &origin) in origins.iter().enumerate() {
                frontier.send(self.component_of(origin), 1 << bit);
            }
            // No more mail can come to the highest component that is waiting, so each is visited once.
            while let Some(component) = frontier.waiting.pop() {
                let bits = mem::take(&mut frontier.arrived[component as usize]);
                for &next in self.successors.neighbours(component) {
                    frontier.send(next, bits);
                }
                visit(component, Batch { number, bits });
            }
        }
    }
}

/// The messages that have arrived at each component, and the components that have yet to forward theirs.
struct Frontier {
    arrived: Vec<u64>,
    waiting: BinaryHeap<Component>,
}

impl Frontier {
    fn send(&mut self, to: Component, bits: u64) {
        if self.arrived[to as usize] == 0 {
            self.waiting.push(to);
        }
        self.arrived[to as usize] |= bits;
    }
}

/// Gives the index of each message.
impl Iterator for Batch {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let bit = self.bits.trailing_zeros();
        self.bits ^= 1 << bit;
        Some(self.number * BATCH + bit as usize)
    }
}

/// Each person's component, and each component's people.
///
/// This is Tarjan's algorithm. It keeps its own stack of calls, because recursion along a chain of
/// millions of people would overflow the thread's stack.
fn strongly_connected_components(graph: &Graph) -> (Vec<Component>, Graph) {
    const UNVISITED: u32 = u32::MAX;
    const ASSIGNED: u32 = u32::MAX - 1;
    let mut components = vec![0; graph.people().len()];
    // A graph serves as a list of lists here: its "people" are the components, and their "friends" the members.
    let mut members = Graph::default();
    // The people who have been visited but have no component yet.
    let mut stack: Vec<Index> = Vec::new();
    // The lowest position in that stack that each person is known to reach.
    let mut low_link = vec![UNVISITED; graph.people().len()];
    // Each call has a person, and those of their friends whose low links it has yet to take.
    let mut calls: Vec<(Index, &[Index])> = Vec::new();

    for root in graph.people() {
        if low_link[root as usize] == UNVISITED {
            calls.push((root, graph.neighbours(root)));
        }
        while let Some(&mut (person, ref mut friends)) = calls.last_mut() {
            if low_link[person as usize] == UNVISITED {
                low_link[person as usize] = u32::try_from(stack.len()).unwrap_or(ASSIGNED);
                stack.push(person);
            }
            let mut lowest = low_link[person as usize];
            while let [friend, rest @ ..] = *friends
                && low_link[*friend as usize] != UNVISITED
            {
                lowest = lowest.min(low_link[*friend as usize]);
                *friends = rest;
            }
            low_link[person as usize] = lowest;
            if let Some(&unvisited) = friends.first() {
                calls.push((unvisited, graph.neighbours(unvisited)));
                continue;
            }
            calls.pop();
            // Someone who reaches nobody lower in the stack forms a component with all who stand above them.
            if stack[lowest as usize] == person {
                // Members are sorted so that their friend lists are later read in the order of memory.
                stack[lowest as usize..].sort_unstable();
                for &member in &stack[lowest as usize..] {
                    low_link[member as usize] = ASSIGNED;
                    components[member as usize] = members.people().end;
                }
                members.push(stack.drain(lowest as usize..));
            }
        }
    }
    (components, members)
}

/// Which messages reach which component: a row of `width` words for each component, with a bit for each message.
#[derive(Debug)]
pub(crate) struct ReachTable {
    bits: Vec<u64>,
    width: usize,
}

impl ReachTable {
    pub fn new(condensation: &Condensation, origins: &[Index]) -> Self {
        let width = origins.len().div_ceil(BATCH);
        let mut bits = vec![0; condensation.len() * width];
        condensation
            .propagate(origins, |component, batch| bits[component as usize * width + batch.number] = batch.bits);
        Self { bits, width }
    }

    /// Whether the message with a given index reaches `component`.
    pub fn row(&self, component: Component) -> impl Fn(usize) -> bool + Clone {
        let row = &self.bits[component as usize * self.width..][..self.width];
        move |message| row[message / BATCH] >> (message % BATCH) & 1 == 1
    }
}

/// How many members of each component have each number of friends. Members with equally many
/// friends acquire the same attributes, so a summary need not look at them one by one.
pub(crate) struct DegreeHistogram {
    /// A number of friends, and how many members have it.
    counts: Vec<(u32, u32)>,
    /// Where each component's counts begin, and where the last one's end.
    bounds: Vec<usize>,
}

impl DegreeHistogram {
    #[expect(clippy::cast_possible_truncation, reason = "no group has more than `MAX_PEOPLE`")]
    pub fn new(condensation: &Condensation, friends: &Graph) -> Self {
        let mut histogram = Self { counts: Vec::new(), bounds: vec![0] };
        let mut degrees = Vec::new();
        for component in condensation.members.people() {
            let members = condensation.members.neighbours(component);
            degrees.clear();
            degrees.extend(members.iter().map(|&member| friends.neighbours(member).len() as u32));
            degrees.sort_unstable();
            histogram.counts.extend(degrees.chunk_by(u32::eq).map(|equal| (equal[0], equal.len() as u32)));
            histogram.bounds.push(histogram.counts.len());
        }
        histogram
    }

    pub fn of(&self, component: Component) -> &[(u32, u32)] {
        &self.counts[self.bounds[component as usize]..self.bounds[component as usize + 1]]
    }
}
