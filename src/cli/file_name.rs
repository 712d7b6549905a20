//! What an output's name says about its contents. It is honoured, or the name is refused.

use std::path::Path;

use anyhow::{Result, bail};

use crate::{Dialect, Format};

/// Endings of formats that nothing here writes.
const FOREIGN: &str = "pdf ps eps png jpg jpeg gif webp bmp tif tiff heic svgz xml opensudoku xlsx xls ods \
    docx doc odt rtf tex parquet npy zip tar tgz bz2 zst 7z yaml yml toml py drat lrat frat opb wbo pbo \
    smt smt2 lp mps asp dzn mzn fzn essence eprime xcsp aig aag btor qdimacs qcir knf xnf dnf nnf tptp";

/// Endings such as `icnf` and `xcnf` name other dialects.
fn is_foreign(kind: &str) -> bool {
    FOREIGN.split(' ').any(|foreign| foreign == kind)
        || kind.ends_with("cnf") && dialect_of(kind).is_none()
}

fn dialect_of(kind: &str) -> Option<Dialect> {
    Dialect::ALL
        .into_iter()
        .find(|dialect| dialect.name() == kind)
        .or((kind == "dimacs").then_some(Dialect::Cnf))
}

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Xz,
}

fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

pub(super) fn compression(path: &Path) -> Option<Compression> {
    match ending(path)?.as_str() {
        "gz" => Some(Compression::Gzip),
        "xz" => Some(Compression::Xz),
        _ => None,
    }
}

/// The ending, or the one before `.gz` or `.xz`.
fn kind(path: &Path) -> Option<String> {
    if compression(path).is_some() { ending(path.file_stem()?.as_ref()) } else { ending(path) }
}

fn format_of(kind: &str) -> Option<Format> {
    let kind = match kind {
        "jsonl" | "ndjson" => "json",
        "htm" => "html",
        other => other,
    };
    [Format::Csv, Format::Json, Format::Svg, Format::Html]
        .into_iter()
        .find(|format| format.extension() == kind)
}

pub(super) fn named_format(path: &Path) -> Option<Format> {
    format_of(&kind(path)?)
}

pub(super) fn is_for_formula(path: &Path) -> bool {
    kind(path).is_some_and(|kind| dialect_of(&kind).is_some())
}

/// The format for a file of results: the `asked` one if the name allows it, or the name's own.
pub(super) fn results_format(path: &Path, asked: Option<Format>) -> Result<Option<Format>> {
    let Some(kind) = kind(path) else { return Ok(asked) };
    let name = path.display();
    match (format_of(&kind), asked) {
        _ if is_for_formula(path) => {
            bail!(
                "{name}: only `encode` writes DIMACS; name a .txt, .csv, .json, .svg or .html file"
            )
        }
        _ if is_foreign(&kind) => {
            bail!("{name}: cannot write .{kind}; name a .txt, .csv, .json, .svg or .html file")
        }
        (_, Some(Format::Csv | Format::Table | Format::Json | Format::Svg | Format::Html))
            if kind == "tsv" =>
        {
            bail!("{name}: cannot write .tsv; name a .csv file")
        }
        // A puzzle on each line is a table of one column.
        (Some(Format::Csv), Some(Format::Line | Format::Table)) | (None, _) => Ok(asked),
        (Some(named), Some(asked)) if named != asked => {
            bail!("{name}: --format asks for something other than .{kind}; change one of the two")
        }
        (named, _) => Ok(named),
    }
}

/// The dialect for a formula's file: the `asked` one if the name allows it, or the name's own.
pub(super) fn formula_dialect(path: &Path, asked: Option<Dialect>) -> Result<Option<Dialect>> {
    let (Some(kind), name) = (kind(path), path.display()) else { return Ok(asked) };
    if is_foreign(&kind)
        || format_of(&kind).is_some()
        || ["sdk", "sdm", "ss", "tsv"].contains(&kind.as_str())
    {
        bail!(
            "{name}: cannot write .{kind}; `encode` writes DIMACS, to a .cnf, .gcnf or .wcnf file"
        )
    }
    match (dialect_of(&kind), asked) {
        (Some(named), Some(asked)) if named != asked => {
            bail!("{name}: --dialect asks for something other than .{kind}; change one of the two")
        }
        (named, _) => Ok(named.or(asked)),
    }
}
