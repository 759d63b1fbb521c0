//! For `build.rs`: finds the solutions that this repository publishes, and samples the hashes of their
//! phrases, so that marking can point out a copy though the site has none of their text.

#[expect(dead_code, reason = "a sample needs no lines")]
#[path = "../src/homework/marking/likeness/phrases.rs"]
mod phrases;
#[path = "../src/homework/marking/likeness/tokens.rs"]
mod tokens;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use self::phrases::{FEWEST_SHARED, own_hashes, shared_count};
use crate::children;

/// Enough to tell a share to about a tenth, at four bytes each.
const SAMPLED: usize = 80;
/// Most faulty programs are a solution with one line changed, and that solution stands for them.
const SAME_PERCENT: usize = 75;

/// As a Rust expression.
pub fn published() -> io::Result<String> {
    let mut found: Vec<(String, Vec<u32>)> = Vec::new();
    for file in children(Path::new("course"))?.iter().filter(|file| has_extension(file, "md")) {
        let exercise = fs::read_to_string(file)?;
        for path in programs_for(&file.file_stem().unwrap_or_default().to_string_lossy())? {
            let source = fs::read_to_string(&path)?;
            if source.lines().any(|line| line.starts_with("def on_") || line.starts_with("function on")) {
                println!("cargo::rerun-if-changed={}", path.display());
                add(&mut found, &path, &source, has_extension(&path, "py"), &exercise);
            }
        }
    }
    // These are not watched, or every sentence of the manual would rebuild the library.
    for path in children(Path::new("docs"))?.iter().filter(|path| has_extension(path, "md")) {
        let text = fs::read_to_string(path)?;
        for (info, source) in blocks_in(&text).iter().filter(|(info, _)| is_an_answer(info)) {
            add(&mut found, path, source, info.starts_with("py"), &text);
        }
    }
    let mut list = String::new();
    for (path, hashes) in &found {
        let (phrases, sample) = (hashes.len(), &hashes[..hashes.len().min(SAMPLED)]);
        list += &format!("Published {{ path: {path:?}, phrases: {phrases}, sample: &{sample:?} }},");
    }
    Ok(format!("&[{list}]"))
}

/// The sound ones first.
fn programs_for(exercise: &str) -> io::Result<Vec<PathBuf>> {
    let folder = if exercise == "guess-four" {
        "tests/programs".into()
    } else {
        Path::new("tests/course").join(exercise)
    };
    let mut paths = Vec::new();
    for folder in [folder.clone(), folder.join("faulty")].iter().filter(|folder| folder.is_dir()) {
        paths.extend(children(folder)?);
    }
    paths.retain(|path| has_extension(path, "py") || has_extension(path, "js"));
    Ok(paths)
}

/// The starters in `markdown` do not count.
fn add(found: &mut Vec<(String, Vec<u32>)>, path: &Path, source: &str, is_python: bool, markdown: &str) {
    let mut given = Vec::new();
    for (info, starter) in blocks_in(markdown).iter().filter(|(info, _)| info.ends_with(" starter")) {
        given.extend(own_hashes(starter, info.starts_with("py"), &[]));
    }
    given.sort_unstable();
    let hashes = own_hashes(source, is_python, &given);
    let is_here =
        |(_, other): &(String, Vec<u32>)| 100 * shared_count(&hashes, other) >= SAME_PERCENT * hashes.len();
    if hashes.len() >= FEWEST_SHARED && !found.iter().any(is_here) {
        found.push((path.to_string_lossy().replace('\\', "/"), hashes));
    }
}

fn is_an_answer(info: &str) -> bool {
    matches!(
        info.split(' ').collect::<Vec<_>>()[..],
        ["python" | "py" | "js" | "javascript"] | [_, "solution"]
    )
}

/// The words after each block's opening backticks, and its text.
fn blocks_in(markdown: &str) -> Vec<(&str, String)> {
    let mut blocks = Vec::new();
    let mut lines = markdown.lines();
    while let Some(line) = lines.next() {
        if let Some(info) = line.strip_prefix("```").filter(|info| info.starts_with(char::is_alphabetic)) {
            let text: Vec<&str> = lines.by_ref().take_while(|line| !line.starts_with("```")).collect();
            blocks.push((info.trim(), text.join("\n")));
        }
    }
    blocks
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
