//! `review` and its report.

mod announced;
mod doubts;
mod outcome;
mod pooling;
mod privacy;
mod report;
mod shows;
mod signs;
mod verdict;
