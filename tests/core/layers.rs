//! The design, checked against the text of the source: imports point one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// Modules, lowest first. Each may import only from the lines above its own.
type Layers = &'static [&'static [&'static str]];

const LIBRARY: Layers = &[
    &["choice", "seed", "text"],
    &["runtime", "code", "engine", "versions"],
    &["course", "link", "solver"],
    &["review"],
    &["games"],
    &["history", "lab", "online"],
    &["play"],
    &["check", "lessons"],
    &["authoring"],
    &["homework", "workers"],
];

const APP: Layers = &[
    &["browser", "reactive", "page"],
    &["kit", "session"],
    &["lazy", "versions"],
    &["leaving", "current_game", "programs", "writings"],
    &["components"],
    &["pages"],
    &["shell"],
];

/// What is in `src/` beside the library's modules.
const PROGRAMS: [&str; 8] = ["app", "bin", "cli", "editor", "lib", "sandbox", "server", "worker"];

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn files(path: &Path, extension: &str) -> Vec<PathBuf> {
    if path.is_dir() {
        return children(path).iter().flat_map(|child| files(child, extension)).collect();
    }
    let is_wanted = path.extension().is_some_and(|found| found == extension) && !path.ends_with("tests.rs");
    if is_wanted { vec![path.into()] } else { Vec::new() }
}

/// A file without its comments.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first word of each path that follows `prefix`. For `crate::{a::{b, c}, d}` those are `a` and `d`.
fn names_after(prefix: &str, code: &str) -> BTreeSet<String> {
    let first_word = |path: &str| -> String {
        path.trim_start().chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        names.insert(first_word(rest));
        let mut depth = 0;
        for (place, letter) in rest.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
            if depth == 1 && matches!(letter, '{' | ',') {
                names.insert(first_word(&rest[place + 1..]));
            }
        }
    }
    names.remove("");
    names
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into()
}

/// The prefix with which a file can reach the children of `root` without naming the crate.
fn way_up(file: &Path, root: &Path) -> String {
    let depth = file.strip_prefix(root).unwrap().components().count();
    "super::".repeat(depth - usize::from(file.ends_with("mod.rs")))
}

/// The files beside this one that it imports from, by their names or by those of their public items.
fn siblings_imported(file: &Path) -> BTreeSet<PathBuf> {
    let names = names_after("super::", &code_of(file));
    let is_imported = |sibling: &PathBuf| {
        let code = code_of(sibling);
        let items = ["\npub fn ", "\npub struct ", "\npub enum "].map(|kind| names_after(kind, &code));
        names.contains(&stem_of(sibling)) || items.iter().any(|items| !items.is_disjoint(&names))
    };
    children(file.parent().unwrap())
        .into_iter()
        .filter(|other| other != file && other.is_file())
        .filter(is_imported)
        .collect()
}

fn imports_against(layers: Layers, root: &Path, left_out: &[&str]) -> Vec<String> {
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    let mut wrong = Vec::new();
    for path in children(root).iter().filter(|path| !left_out.contains(&stem_of(path).as_str())) {
        let module = stem_of(path);
        let layer = layer_of(&module).unwrap_or_else(|| panic!("give `{module}` a layer"));
        for file in files(path, "rs") {
            let code = code_of(&file);
            let mut imports = names_after("crate::", &code);
            imports.extend(names_after(&way_up(&file, root), &code));
            for imported in imports {
                if imported != module && layer_of(&imported).is_some_and(|other| other >= layer) {
                    wrong.push(format!("{} imports {imported}", file.display()));
                }
            }
        }
    }
    wrong
}

/// What is left of a graph once every file that imports none of the others has gone, again and again.
fn files_in_circles(mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>>) -> Vec<PathBuf> {
    loop {
        let left: BTreeSet<PathBuf> = imports.keys().cloned().collect();
        imports.retain(|_, imported| !imported.is_disjoint(&left));
        if imports.len() == left.len() {
            return left.into_iter().collect();
        }
    }
}

#[test]
fn grouped_imports_are_all_seen() {
    let names = names_after("crate::", "use crate::{a::{b, c},\nd};\nlet x = crate::e::f();");
    assert_eq!(Vec::from_iter(names), ["a", "d", "e"]);
}

#[test]
fn the_checks_notice_a_wrong_import_and_a_circle() {
    let upside_down: Layers = &[&["shell"], &["pages"]];
    let others: Vec<String> = children(&source_root().join("app")).iter().map(|path| stem_of(path)).collect();
    let left_out: Vec<&str> = others.iter().map(String::as_str).filter(|name| *name != "shell").collect();
    assert!(!imports_against(upside_down, &source_root().join("app"), &left_out).is_empty());

    let graph = [("a", "b"), ("b", "a"), ("c", "d")].map(|(from, to)| (from.into(), [to.into()].into()));
    assert_eq!(files_in_circles(graph.into()), [Path::new("a"), Path::new("b")]);
}

#[test]
fn imports_point_one_way() {
    let mut wrong = imports_against(LIBRARY, &source_root(), &PROGRAMS);
    wrong.extend(imports_against(APP, &source_root().join("app"), &["js", "main"]));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_files_of_the_app_import_each_other() {
    let mut imports = BTreeMap::new();
    for file in files(&source_root().join("app"), "rs").into_iter().filter(|file| !file.ends_with("mod.rs")) {
        imports.insert(file.clone(), siblings_imported(&file));
    }
    for file in files(&source_root(), "js") {
        let code = code_of(&file);
        let names = code.split("from \"./").skip(1).filter_map(|rest| rest.split('"').next());
        imports.insert(file.clone(), names.map(|name| file.with_file_name(name)).collect());
    }
    assert_eq!(files_in_circles(imports), Vec::<PathBuf>::new());
}

#[test]
fn no_game_imports_another() {
    let folders: Vec<PathBuf> =
        children(&source_root().join("games")).into_iter().filter(|path| path.is_dir()).collect();
    let mut wrong = Vec::new();
    for folder in &folders {
        for file in files(folder, "rs") {
            let code = code_of(&file);
            let mut imports = names_after("games::", &code);
            imports.extend(names_after(&way_up(&file, &source_root().join("games")), &code));
            for other in &folders {
                if other != folder && imports.contains(&stem_of(other)) {
                    wrong.push(format!("{} imports {}", file.display(), stem_of(other)));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_runtime_names_no_game() {
    // A new game is left out, since it may well be called "count" or "order".
    let words = ["guess_four", "mastermind", "housie", "memory", "chess", "duel", "lockstep", "barrier"];
    for file in files(&source_root().join("runtime"), "rs") {
        // That is also the name of the crate, and of its build's variable.
        let code = code_of(&file).replace("GUESS_FOUR_BUILD", "").to_lowercase();
        for word in words {
            assert!(!code.contains(word), "{} names {word}", file.display());
        }
    }
}
