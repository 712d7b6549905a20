//! The `sudoku-sat` program.

fn main() -> std::process::ExitCode {
    sudoku_sat::run_command_line()
}
