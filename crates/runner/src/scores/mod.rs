//! What `score` shows: the scores by name, and the mistakes behind them.

pub mod html;
pub mod mistakes;
pub mod rows;
