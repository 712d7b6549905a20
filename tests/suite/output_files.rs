//! A file holds what its name says, and finished answers are never lost.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use crate::support::{INKALA, INKALA_SOLUTION, command, finish, pipe, read, run, sudoku_sat, text};

fn names_in(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[cfg(unix)]
fn signal(name: &str, child: &std::process::Child) {
    finish(command("sh", &["-c", &format!("kill -{name} {}", child.id())]), "").exits(0);
}

#[test]
fn a_name_that_means_another_format_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    for (args, name) in [
        (&["show"][..], "book.pdf"),
        (&["solve"], "p.PNG"),
        (&["solve"], "p.cnf"),
        (&["solve"], "p.pdf.gz"),
        (&["solve", "-f", "json"], "p.svg"),
        (&["count"], "p.svg"),
        (&["encode"], "p.opb"),
        (&["encode"], "p.json"),
    ] {
        run(&[args, &[INKALA, "-o", text(&directory.path().join(name))]].concat()).exits(2);
    }
    assert_eq!(names_in(directory.path()), [""; 0]);
}

#[test]
fn a_name_in_gz_is_packed_and_reads_back() {
    let directory = tempfile::tempdir().unwrap();
    let [puzzle, cnf] = ["p.json.gz", "p.cnf.gz"].map(|name| directory.path().join(name));
    run(&["show", INKALA, "-o", text(&puzzle)]).exits(0);
    run(&["encode", text(&puzzle), "-o", text(&cnf)]).exits(0);
    let mut unpacked =
        BufReader::new(flate2::read::GzDecoder::new(fs::File::open(&puzzle).unwrap())).lines();
    assert!(unpacked.next().unwrap().unwrap().starts_with("{\"index\""));
    assert!(fs::read(&cnf).unwrap().starts_with(b"\x1f\x8b"));
    pipe(&["decode", text(&cnf)], "s UNSATISFIABLE").exits(4).says(INKALA_SOLUTION);
}

#[test]
fn a_listing_goes_to_its_own_file() {
    let directory = tempfile::tempdir().unwrap();
    run(&["count", "--list", &".".repeat(16), "-o", text(directory.path())]).exits(0);
    assert_eq!(
        fs::read_to_string(directory.path().join("000001.txt")).unwrap().lines().count(),
        288
    );
}

/// Many quick puzzles, and then one that `count` never finishes.
fn quick_then_endless(directory: &Path) -> std::process::Command {
    let input = directory.join("in.txt");
    fs::write(&input, format!("{INKALA_SOLUTION}\n").repeat(1000) + &".".repeat(81) + "\n")
        .unwrap();
    sudoku_sat(&["count", "--limit", "0", "-j", "1", text(&input)])
}

#[test]
fn finished_answers_do_not_wait_for_a_slow_puzzle() {
    let directory = tempfile::tempdir().unwrap();
    let mut child = quick_then_endless(directory.path()).spawn().unwrap();
    let answers = BufReader::new(child.stdout.take().unwrap()).lines().take(1000);
    assert_eq!(answers.filter(|answer| answer.as_ref().unwrap() == "1").count(), 1000);
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[cfg(unix)]
#[test]
fn an_interrupted_file_is_kept_under_another_name() {
    let directory = tempfile::tempdir().unwrap();
    let output = directory.path().join("out.txt");
    fs::write(&output, "earlier").unwrap();
    let mut child =
        quick_then_endless(directory.path()).args(["-o", text(&output)]).spawn().unwrap();
    let has_all = |name: &String| {
        fs::read(directory.path().join(name)).unwrap() == "1\n".repeat(1000).as_bytes()
    };
    while !names_in(directory.path()).iter().any(has_all) {
        std::thread::sleep(Duration::from_millis(10));
    }
    signal("INT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(names_in(directory.path()), ["in.txt", "out.txt", "out.txt.partial"]);
    let kept = fs::read_to_string(directory.path().join("out.txt.partial")).unwrap();
    let so_far = kept.strip_prefix(&"1\n".repeat(1000)).unwrap();
    assert!(so_far.strip_suffix("+\n").unwrap().parse::<u64>().is_ok(), "{so_far}");
    assert_eq!(fs::read(&output).unwrap(), b"earlier");
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_leaves_nothing_behind() {
    let directory = tempfile::tempdir().unwrap();
    let (program, output) = (env!("CARGO_BIN_EXE_sudoku-sat"), directory.path().join("p.cnf"));
    let limited =
        ["-c", "ulimit -f 8; exec \"$@\"", "sh", program, "encode", INKALA, "-o", text(&output)];
    finish(command("sh", &limited), "").exits(2).says("cannot write");
    assert_eq!(names_in(directory.path()), [""; 0]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_file_is_complete_in_its_format() {
    for name in ["out.txt.gz", "out.txt.xz", "out.html"] {
        let directory = tempfile::tempdir().unwrap();
        let output = directory.path().join(name);
        let mut child = sudoku_sat(&["show", "-j", "1", "-o", text(&output)]).spawn().unwrap();
        // The last puzzle waits for what follows it, and a message shows that the others are written.
        writeln!(child.stdin.as_mut().unwrap(), "{INKALA}\n{INKALA} Thermo 3\n{INKALA}").unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(messages.next().unwrap().unwrap().contains("not read"));
        signal("INT", &child);
        let _open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let kept = fs::read(directory.path().join(format!("{name}.partial"))).unwrap();
        assert!(matches!(&read(&kept)[..], [Ok(_), Ok(_)]), "{name}");
        assert_eq!(kept.ends_with(b"</html>\n"), name.ends_with("html"));
    }
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_survives_a_hang_up() {
    let directory = tempfile::tempdir().unwrap();
    let (program, output) = (env!("CARGO_BIN_EXE_sudoku-sat"), directory.path().join("out.txt"));
    let mut child = command("nohup", &[program, "solve", "-o", text(&output)]).spawn().unwrap();
    while names_in(directory.path()).is_empty() {
        std::thread::sleep(Duration::from_millis(10));
    }
    signal("HUP", &child);
    writeln!(child.stdin.take().unwrap(), "{INKALA}").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(fs::read_to_string(output).unwrap().trim(), INKALA_SOLUTION);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_written_through_even_if_its_target_is_new() {
    let directory = tempfile::tempdir().unwrap();
    let [link, target, circle] =
        ["link.txt", "target.txt", "circle.txt"].map(|name| directory.path().join(name));
    std::os::unix::fs::symlink("target.txt", &link).unwrap();
    run(&["solve", INKALA, "-o", text(&link)]).exits(0);
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap().trim() == INKALA_SOLUTION);
    std::os::unix::fs::symlink(&circle, &circle).unwrap();
    run(&["solve", INKALA, "-o", text(&circle)]).exits(2).says("circle");
}
