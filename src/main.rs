//! The `sudoku-sat` program.

/// varisat allocates a few lists for each variable, anew for each puzzle.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sudoku_sat::run_command_line(std::env::args_os().collect()).into()
}
