//! Views of games that more than one page uses.

pub mod chess;
pub mod code_box;
pub mod codes;
pub mod duel;
pub mod frame_history;
pub mod handout;
pub mod inspector;
pub mod keypad;
pub mod lesson;
pub mod name;
mod node_colour;
pub mod pads;
pub mod playground;
pub mod review;
pub mod screen;
pub mod space_time;
mod suggest;
pub mod version_list;
pub mod workbench;
