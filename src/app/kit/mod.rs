//! The general components that pages are built from. They know no game.
//!
//! None is generic, so that each is compiled once and the page stays small.

mod button;
mod charts;
mod copyable;
mod fields;
mod file_input;
mod flow;
pub mod icon;
mod notices;
mod prompts;
mod python_note;
mod remarks;
mod scrolling;
mod settings;
mod styles;
mod tabs;
mod text_files;
mod ticked;
mod timeline;

pub use button::{Button, CopyButton};
pub use charts::{BarChart, Column, Figure, Table, TopScores, headings};
pub use copyable::Copyable;
pub use fields::{Form, Menu, MenuOption, Switch, TextArea, TextField, Typing, options_of};
pub use file_input::FileInput;
pub use flow::{Rows, When, key_of, on_change};
pub use icon::Icon;
pub use notices::{Alert, Announcer, Ending, Notice, Outcome, Overlay, StorageNote, announced_outcome};
pub use prompts::{Prompts, Question, ask};
pub use python_note::PythonNote;
pub use remarks::remark;
pub use scrolling::{Follower, bring_into_view, reveal};
pub use settings::{MenuSetting, NumberSetting, SwitchSetting};
pub use styles::Styles;
pub use tabs::{TabPanel, Tabs};
pub use text_files::{TextFileInput, Texts};
pub use ticked::ticked;
pub use timeline::Timeline;
