//! `tallygram review`.
