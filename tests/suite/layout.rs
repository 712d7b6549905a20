//! The source keeps the import rules of `docs/design.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::in_project;

/// A path below the crate's root, such as `["puzzle", "rule"]`.
type Module = Vec<String>;

const SHARED: [&str; 5] = ["cleanup", "cnf", "schedule", "seed", "stop"];

/// `None` is anything, as long as it makes no circle.
fn may_import(folder: &str) -> Option<&'static [&'static str]> {
    Some(match folder {
        "puzzle" | "sat" | "cleanup" | "cnf" | "schedule" | "seed" | "stop" => &[],
        "model" | "backtrack" | "formats" => &["puzzle"],
        "presolve" | "equivalence" => &["puzzle", "model"],
        "encode" => &["puzzle", "model", "presolve"],
        "read" => &["puzzle", "formats"],
        _ => return None,
    })
}

/// The code of each module, without its tests.
fn sources(folder: &Path, module: &[String], all: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = if matches!(name, "mod" | "lib") {
            module.to_vec()
        } else {
            [module, &[name.to_owned()]].concat()
        };
        match name {
            "main" | "tests" | "testing" => {}
            _ if path.is_dir() => sources(&path, &own, all),
            _ => {
                let text = fs::read_to_string(&path).unwrap();
                all.insert(own, text.split("\nmod tests {").next().unwrap().to_owned());
            }
        }
    }
}

/// The paths in a module's statements that start with one of these keywords, from the root.
fn paths(module: &[String], code: &str, keywords: &[&str]) -> Vec<Module> {
    let statements = keywords.iter().flat_map(|keyword| code.split(keyword).skip(1));
    let mut paths = Vec::new();
    for statement in statements.map(|rest| rest.split(';').next().unwrap()) {
        let (head, names) = statement.split_once('{').unwrap_or(("", statement));
        for name in names.split([',', '}']).map(str::trim).filter(|name| !name.is_empty()) {
            let mut path = module.to_vec();
            for word in format!("{head}{name}").split("::") {
                match word {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(word.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The module that defines an item, past any that only pass it on.
fn home(path: &[String], sources: &BTreeMap<Module, String>) -> Module {
    let length = (0..=path.len()).rfind(|&length| sources.contains_key(&path[..length])).unwrap();
    let module = &path[..length];
    let passed_on = paths(module, &sources[module], &["\npub use ", "\npub(crate) use "]);
    let origin = passed_on.iter().find(|origin| origin.last() == path.get(length));
    origin.map_or(module.to_vec(), |origin| home(origin, sources))
}

/// Each import, as one between two files or folders that stand side by side.
fn imports() -> BTreeSet<(Module, Module)> {
    let mut all = BTreeMap::new();
    sources(&in_project("src"), &[], &mut all);
    let mut imports = BTreeSet::new();
    for (from, code) in &all {
        for to in paths(from, code, &["\nuse "])
            .iter()
            .map(|path| home(path, &all))
            .filter(|to| to != from)
        {
            let depth = 1 + from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let sibling = |module: &Module| module.iter().take(depth).cloned().collect();
            imports.insert((sibling(from), sibling(&to)));
        }
    }
    imports
}

#[test]
fn each_folder_imports_only_what_it_may() {
    let imports = imports();
    assert!(imports.contains(&(vec!["encode".to_owned()], vec!["model".to_owned()])));
    for (from, to) in &imports {
        if let ([from], [to]) = (&from[..], &to[..]) {
            let is_allowed = may_import(from).is_none_or(|allowed| allowed.contains(&&**to));
            assert!(is_allowed || SHARED.contains(&&**to), "{from} imports {to}");
        }
    }
}

#[test]
fn no_imports_make_a_circle() {
    let mut left = imports();
    // What nothing imports, or what imports nothing, is on no circle.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = left.iter().cloned().unzip();
        let before = left.len();
        left.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if left.len() == before {
            break;
        }
    }
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn only_the_command_line_names_its_flags() {
    let mut all = BTreeMap::new();
    sources(&in_project("src"), &[], &mut all);
    for (module, code) in
        all.iter().filter(|(module, _)| module.first().is_none_or(|top| top != "cli"))
    {
        // A colon makes it a variable of CSS.
        let is_flag = |rest: &str| {
            rest.starts_with(char::is_lowercase)
                && !rest.trim_start_matches(char::is_lowercase).starts_with(':')
        };
        let flag = code.match_indices(" --").find(|(at, _)| is_flag(&code[at + 3..]));
        assert_eq!(flag, None, "in {module:?}");
    }
}
