//! Stamps the page and the workers with a hash of the code that they share, so that two builds never mix.
//! Lists the exercises and lessons of `course/`, so that a new file needs no other change, and writes the
//! exercises' students' editions, which are all that the site has of them. Lists the solutions that marking
//! should recognise.

#[path = "src/course/edition.rs"]
mod edition;
#[expect(dead_code, reason = "the list needs only a file's header and stages")]
#[path = "src/course/outline.rs"]
mod outline;
#[path = "scripts/published.rs"]
mod published;

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
};

use edition::students_edition;
use outline::{Mistake, Outline, is_lesson};

/// The folders of `src/` that no worker shares.
const PROGRAMS: [&str; 5] = ["app", "cli", "editor", "sandbox", "server"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // Watching all of src/ would rebuild the library after every change to a page.
    let mut inputs = children(Path::new("src"))?;
    inputs.retain(|path| !PROGRAMS.iter().any(|program| path.ends_with(program)));
    inputs.push("Cargo.lock".into());
    for input in inputs {
        println!("cargo::rerun-if-changed={}", input.display());
        hash_tree(&input, &mut hasher)?;
    }
    println!("cargo::rustc-env=GUESS_FOUR_BUILD={:016x}", hasher.finish());

    println!("cargo::rerun-if-changed=course");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("published.rs"), published::published()?)?;
    fs::write(out.join("lesson_titles.rs"), lessons(false)?)?;
    fs::write(out.join("lessons.rs"), lessons(true)?)?;
    fs::write(out.join("course.rs"), course(&out.join("course"))?)
}

/// Writes the editions in a folder, and gives the list as a Rust expression.
fn course(editions: &Path) -> io::Result<String> {
    if editions.exists() {
        fs::remove_dir_all(editions)?;
    }
    fs::create_dir(editions)?;
    let mut listings = Vec::new();
    for (path, text) in course_files()?.into_iter().filter(|(_, text)| !is_lesson(text)) {
        let text = students_edition(&text).map_err(|why| refusal(&path, why))?;
        listings.push(listing(&path, &text).map_err(|why| refusal(&path, why))?);
        fs::write(editions.join(path.file_name().unwrap_or_default()), text)?;
    }
    listings.sort();
    Ok(format!("&[{}]", listings.into_iter().map(|(_, listing)| listing).collect::<String>()))
}

/// Each one's name with its whole text, or else its title, in teaching order, as a Rust expression.
fn lessons(is_whole: bool) -> io::Result<String> {
    let mut lessons = Vec::new();
    for (path, text) in course_files()?.into_iter().filter(|(_, text)| is_lesson(text)) {
        let outline = Outline::of(&text).map_err(|why| refusal(&path, why))?;
        let name = name_of(&path, &outline).map_err(|why| refusal(&path, why))?;
        let order = outline.entry("order").and_then(|order| order.value.parse().ok()).unwrap_or(u32::MAX);
        let title = outline.entry("title").map_or(name, |title| title.value);
        lessons.push((order, format!("({name:?}, {:?}),", if is_whole { &text } else { title })));
    }
    lessons.sort();
    Ok(format!("&[{}]", lessons.into_iter().map(|(_, lesson)| lesson).collect::<String>()))
}

fn course_files() -> io::Result<Vec<(PathBuf, String)>> {
    let mut files = Vec::new();
    for path in children(Path::new("course"))? {
        if path.extension().is_some_and(|extension| extension == "md") && !path.ends_with("README.md") {
            let text = fs::read_to_string(&path)?;
            files.push((path, text));
        }
    }
    Ok(files)
}

fn refusal(path: &Path, why: Mistake) -> io::Error {
    io::Error::other(format!("{}: {why}", path.display()))
}

fn name_of<'a>(path: &Path, outline: &Outline<'a>) -> Result<&'a str, Mistake> {
    let name = outline.required("name")?;
    if !path.ends_with(format!("{}.md", name.value)) {
        return Err(Mistake::at(name.line, "The name must be that of the file."));
    }
    Ok(name.value)
}

/// With its week, to sort by.
fn listing(path: &Path, text: &str) -> Result<(u8, String), Mistake> {
    let outline = Outline::of(text)?;
    let (name, title, week) =
        (name_of(path, &outline)?, outline.required("title")?.value, outline.required("week")?);
    let week: u8 = week.value.parse().map_err(|_| Mistake::at(week.line, "The week is a whole number."))?;
    let stages: Vec<&str> = outline.items_of("Stages").iter().map(|item| item.name).collect();
    Ok((week, format!("Listing {{ name: {name:?}, title: {title:?}, week: {week}, stages: &{stages:?} }},")))
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        for child in children(path)? {
            hash_tree(&child, hasher)?;
        }
    } else {
        fs::read(path)?.hash(hasher);
    }
    Ok(())
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
