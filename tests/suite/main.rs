//! Tests from the outside: of the real binary, and of the library's public interface.

mod accounting;
mod analysis;
mod batches;
mod beside_a_puzzle;
mod commands;
mod damaged_input;
mod evidence;
mod exporting;
mod external_solvers;
mod gate;
mod hints;
mod input_forms;
mod layout;
mod limits;
mod other_editors;
mod output_files;
mod proofs;
mod properties;
mod puzzle_text;
mod samples;
mod shapes;
mod support;
mod tables;
mod variant_inputs;
mod variant_rules;
mod workbench;
