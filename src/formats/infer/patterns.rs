//! The statements that are known. A clause is one of them if it has all the words that the statement needs, and no word
//! but those and a few that it may have. So one "not", "except" or "double" in the wrong place leaves it unread. Where
//! the converse is another rule, as "consecutive digits have a dot" is, the words must also come in order.

use super::colour::Colour;
use super::statement::{Claim, Statement};
use crate::puzzle::{Line, Outside, Relation, Rule, Unless};

/// Any statement may have these.
const COMMON: &str = ", and sum-to sum-of digit each any show given normal rule apply from";

/// `needs` and `may` are lists of words with spaces between. Each item of `needs` must be met:
///
/// | Item | Is met by |
/// |---|---|
/// | `sum\|total` | either word |
/// | `bulb+line` | both words |
/// | `line>circle` | both, with the first "line" before the first "circle" |
/// | `dot!double` | both, with every "dot" before the first "double" |
/// | `COLOUR` | the name of a colour |
/// | `#` | a number, which `claims` gets |
struct Pattern {
    needs: &'static str,
    may: &'static str,
    claims: fn(u32) -> Vec<Claim>,
}

macro_rules! patterns {
    ($($needs:literal, $may:expr => $number:pat_param in $($claim:expr),+;)*) => {
        &[$(Pattern { needs: $needs, may: $may, claims: |$number| vec![$($claim),+] }),*]
    };
}

use Claim::{
    AllGiven, Arrows, Cages, CountingCircles, Diagonals, Edges, EvenSquares, IndexColumns,
    OddCircles, ParityLine, Quadruples, Remark, Squares, WholeGrid,
};

const NEVER: Unless = Unless::Never;
const WHITE: Relation = Relation::Difference(1);
const BLACK: Relation = Relation::Ratio(2);
const CAGE: &str = "all every killer sum total clue small upper left corner equals dashed dotted line outlined up some row";
const DIAGONAL: &str = "all main long COLOUR line once exactly either";
const THERMO: &str = "thermo line COLOUR bulb end start starting starts move away round circle toward towards different distinct go going rounded shape set all";
const WHISPER: &str = "COLOUR line adjacent joined consecutive whisper german dutch 2 pair between other differ apart";
const REGION_SUM: &str = "all COLOUR line region sum total box 3x3 border divide joined segment visit same individual n small smaller black through time 1 equals";

#[rustfmt::skip]
const PATTERNS: &[Pattern] = patterns![
    "cage sum|total distinct", CAGE => _ in Cages { have_totals: true, repeats: Some(false) };
    "cage killer sum|total", CAGE => _ in Cages { have_totals: true, repeats: Some(false) };
    "cage sum|total repeats", CAGE => _ in Cages { have_totals: true, repeats: Some(true) };
    "cage sum|total", CAGE => _ in Cages { have_totals: true, repeats: None };
    "cage distinct|different", "all killer dashed" => _ in Cages { have_totals: false, repeats: Some(false) };
    "cage repeats", "" => _ in Cages { have_totals: false, repeats: Some(true) };
    "arrow>sum-to>circle|sum-of>arrow>circle|circle>sum-of>arrow|arrow>sum-to>bulb|sum-of>arrow>bulb|bulb>sum-of>arrow", "all sum total COLOUR joined equals corresponding line repeats shaft base" => _ in Arrows;
    "arrow>sum-to>pill|sum-of>arrow>pill|pill>sum-of>arrow", "all sum total circle or COLOUR joined equals corresponding 2 read left right upper bottom down downwards" => _ in Arrows;
    "thermo|bulb+line not decrease", "slow thermo line COLOUR bulb end start starting move away s" => _ in Claim::Line(Line::SlowThermometer);
    "thermo increase or same stay|remain", "slow line COLOUR bulb end start starting move away either" => _ in Claim::Line(Line::SlowThermometer);
    "thermo|bulb+line increase", THERMO => _ in Claim::Line(Line::Thermometer);
    "line|COLOUR|whisper differ|apart least # adjacent|joined|consecutive|whisper", WHISPER => gap in Claim::Line(Line::Whisper(gap));
    "line|COLOUR|renban consecutive set|anyorder|renban", "COLOUR line renban set anyorder distinct different branching" => _ in Claim::Line(Line::Renban);
    "line|segment same|equals sum|total box|region border|visit|segment|each", REGION_SUM => _ in Claim::Line(Line::RegionSum);
    "palindrome|line read same direction|forward|end", "COLOUR line palindrome set both either or direction forward backward end" => _ in Claim::Line(Line::Palindrome);
    "line palindrome COLOUR", "set" => _ in Claim::Line(Line::Palindrome);
    "line>between>circle", "COLOUR end joined 2 both either numerically lie fall" => _ in Claim::Line(Line::Between);
    "line>circle sum same|equals end|joined", "COLOUR total either both 2 double arrow between" => _ in Claim::Line(Line::DoubleArrow);
    "line middle sum|total same+distance|equidistant", "COLOUR zipper pair spot circle dot 2 away opposite sides distance same equals" => _ in Claim::Line(Line::Zipper);
    "line 3 low middle high", "COLOUR entropic set adjacent consecutive 1 123 456 789 or" => _ in Claim::Line(Line::Entropic);
    "line 3 147+258+369|remainder+different", "COLOUR modular set adjacent consecutive 1 2 0 or when divide complete different remainder" => _ in Claim::Line(Line::Modular);
    "line not consecutive nabner|2+distinct|2+same|2+repeat", "COLOUR nabner 2 pair distinct same repeat may or set regardless position anywhere other" => _ in Claim::Line(Line::Nabner);
    "line set|segment sum|total # divide|1+least least|disjoint", "COLOUR exactly 1 adjacent consecutive may completely" => total in Claim::Line(Line::Sum(total));
    "line alternate parity|odd+even", "COLOUR adjacent between odd even parity" => _ in ParityLine;
    "line adjacent 1 odd even", "COLOUR parity pair 2 other" => _ in ParityLine;
    "dot!consecutive", "COLOUR beside kropki joined between adjacent 2 pair sides places if" => _ in Edges(WHITE);
    "joined circle!consecutive|circle!differ+1 white", "2 between adjacent" => _ in Edges(WHITE);
    "dot!differ 1", "beside COLOUR kropki joined between adjacent 2 other pair sides consecutive exactly" => _ in Edges(WHITE);
    "dot!ratio+2|dot!double", "beside COLOUR kropki joined between adjacent 2 1 other pair sides places if ratio double big large much exactly" => _ in Edges(BLACK);
    "x!10 sum|total", "beside xv joined between adjacent 2 pair clue sides if" => _ in Edges(Relation::X);
    "v!5 sum|total", "beside xv joined between adjacent 2 pair clue sides if" => _ in Edges(Relation::V);
    "inequality point smaller", "< sign signs symbol symbols between 2 adjacent toward towards joined" => _ in Edges(Relation::Greater);
    "not all|necessarily|every given|show", "such possible necessarily COLOUR dot kropki x v xv or clue circle square arrow line" => _ in Remark;
    "not negative rule", "dot kropki x v xv" => _ in Remark;
    "all given|show x+v|xv", "such possible clue pair xv" => _ in AllGiven(Some(Relation::X)), AllGiven(Some(Relation::V));
    "all|every given|show x", "such possible clue" => _ in AllGiven(Some(Relation::X));
    "all|every given|show v", "such possible clue" => _ in AllGiven(Some(Relation::V));
    "all|every given|show dot black white", "such possible kropki" => _ in AllGiven(Some(WHITE)), AllGiven(Some(BLACK));
    "all|every given|show dot white", "such possible kropki" => _ in AllGiven(Some(WHITE));
    "all|every given|show dot black", "such possible kropki" => _ in AllGiven(Some(BLACK));
    "all|every given|show dot|kropki", "such possible kropki" => _ in AllGiven(None);
    "circle|quadruple adjacent|4 4|adjacent+least|quadruple", "all COLOUR circle quadruple small least once 1 4 adjacent 2x2 area clue somewhere" => _ in Quadruples;
    "circle!odd", "COLOUR shaded filled" => _ in OddCircles;
    "square!even", "COLOUR shaded filled" => _ in EvenSquares;
    "circle how+many|total+times", "COLOUR counting counts count exactly times" => _ in CountingCircles;
    "diagonal sum|total outside|little", "all clue outside little killer arrow sum total equals corresponding repeats small point" => _ in Claim::Outside(Outside::LittleKiller);
    "outside|sandwich sum|total between 1 9", "all clue outside sum total equals row column or corresponding respective sandwich" => _ in Claim::Outside(Outside::Sandwich);
    "outside sum first x|n", "all clue outside sum total equals row column or corresponding respective direction seen nearest closest starting side including" => _ in Claim::Outside(Outside::XSum);
    "outside skyscraper visible|seen|see", "clue height heights how many row column or direction looking position" => _ in Claim::Outside(Outside::Skyscraper);
    "outside nth n first", "numbered room rooms clue corresponding direction row column or" => _ in Claim::Outside(Outside::NumberedRoom);
    "diagonal distinct|everydigit both|2|each+main|either+main|positive+negative", DIAGONAL => _ in Diagonals(&[Rule::RisingDiagonal, Rule::FallingDiagonal]);
    "diagonal distinct|everydigit positive", DIAGONAL => _ in Diagonals(&[Rule::RisingDiagonal]);
    "diagonal distinct|everydigit negative", DIAGONAL => _ in Diagonals(&[Rule::FallingDiagonal]);
    "diagonal distinct|everydigit show|COLOUR|main|either", DIAGONAL => _ in Diagonals(&[]);
    "knight king distinct|different|same>not>knight|knight>not>same", "anti move joined apart away 1 2 other itself or" => _ in WholeGrid(Rule::AntiKnight), WholeGrid(Rule::AntiKing);
    "knight distinct|different|same>not>knight|knight>not>same|not>same>knight", "anti move joined apart away 1 2 other itself" => _ in WholeGrid(Rule::AntiKnight);
    "king distinct|different|same>not>king|king>not>same|not>same>king", "anti move joined apart away 1 2 other itself diagonal adjacent" => _ in WholeGrid(Rule::AntiKing);
    "diagonal adjacent distinct|different|adjacent>not>same", "anti king other 2" => _ in WholeGrid(Rule::AntiKing);
    "orthogonal+adjacent|orthogonal+beside|domino|edge not consecutive", "2 may share sharing other" => _ in WholeGrid(Rule::Ban(WHITE, NEVER));
    "adjacent|domino|edge not sum 5 10", "orthogonal 2 or share sharing" => _ in WholeGrid(Rule::Ban(Relation::Sum(5), NEVER)), WholeGrid(Rule::Ban(Relation::Sum(10), NEVER));
    "orthogonal adjacent not ratio 2", "1" => _ in WholeGrid(Rule::Ban(BLACK, NEVER));
    "2x2 low middle high", "global entropic square area region set least 1 123 456 789" => _ in Squares(&[[1, 2, 3], [4, 5, 6], [7, 8, 9]]);
    "2x2 147+258+369", "global modular square area region set least 1 3" => _ in Squares(&[[1, 4, 7], [2, 5, 8], [3, 6, 9]]);
    "same|corresponding position|positions box distinct|different|position>not", "disjoint set 2 3x3 relative other different respective" => _ in WholeGrid(Rule::DisjointGroups);
    "column 1 5 9 row position|column", "159 indexing respectively or respective corresponding same" => _ in IndexColumns(&[0, 4, 8]);
    "column 1 row show", "indexing position respective corresponding same" => _ in IndexColumns(&[0]);
    "sudoku normal|apply", "3x3 6x6 4x4 irregular fog war clue" => _ in Remark;
    "row column box|region everydigit|distinct", "all every sudoku 3x3 place put fill enter once exactly only 1 so or same distinct outlined bold irregular using" => _ in Remark;
    "fog|correct+reveal|correct+reveals", FOG => _ in Remark;
    "repeats", "line arrow diagonal segment sum such little killer COLOUR however" => _ in Claim::Repeats;
    "different|vary line may sum|total", "COLOUR region segment between different" => _ in Remark;
    "anyorder", "may" => _ in Remark;
    "not guessing", "required necessary needed" => _ in Remark;
    "good+luck|fun|enjoy", "happy solving" => _ in Remark;
];

/// A rule's name, with nothing said of it.
#[rustfmt::skip]
const NAMES: &[Pattern] = patterns![
    "little killer", "clue sum cage" => _ in Claim::Outside(Outside::LittleKiller);
    "killer", "cage sudoku" => _ in Cages { have_totals: true, repeats: Some(false) };
    "double arrow", "COLOUR line" => _ in Claim::Line(Line::DoubleArrow);
    "arrow", "sudoku sum" => _ in Arrows;
    "slow thermo", "COLOUR line" => _ in Claim::Line(Line::SlowThermometer);
    "thermo", "COLOUR line sudoku" => _ in Claim::Line(Line::Thermometer);
    "german whisper", "COLOUR line" => _ in Claim::Line(Line::Whisper(5));
    "dutch whisper", "COLOUR line" => _ in Claim::Line(Line::Whisper(4));
    "renban", "COLOUR line" => _ in Claim::Line(Line::Renban);
    "region sum", "COLOUR line" => _ in Claim::Line(Line::RegionSum);
    "palindrome", "COLOUR line" => _ in Claim::Line(Line::Palindrome);
    "between line", "COLOUR" => _ in Claim::Line(Line::Between);
    "zipper", "COLOUR line" => _ in Claim::Line(Line::Zipper);
    "entropic line", "COLOUR" => _ in Claim::Line(Line::Entropic);
    "modular line", "COLOUR" => _ in Claim::Line(Line::Modular);
    "nabner", "COLOUR line" => _ in Claim::Line(Line::Nabner);
    "quadruple", "circle clue" => _ in Quadruples;
    "sandwich", "sum clue sudoku" => _ in Claim::Outside(Outside::Sandwich);
    "x sum", "sudoku" => _ in Claim::Outside(Outside::XSum);
    "skyscraper", "clue sudoku" => _ in Claim::Outside(Outside::Skyscraper);
    "anti knight", "sudoku move" => _ in WholeGrid(Rule::AntiKnight);
    "anti king", "sudoku move" => _ in WholeGrid(Rule::AntiKing);
    "sudoku|rule", "" => _ in Remark;
];

const FOG: &str = "COLOUR all war dynamic partially mostly completely entirely initially starts covered cover covers obscured hidden hides segment some \
    place placing enter entering entered correct correctly clear clears cleared clearing reveal reveals revealed revealing lift lifts remove removes removed \
    adjacent near nearby other others more new further clue may possibly maybe sometimes potentially too somewhere elsewhere anywhere area areas cause or 3x3 when once if you";

fn has(words: &[&str], word: &str) -> bool {
    match word {
        "COLOUR" => words.iter().any(|word| Colour::named(word).is_some()),
        "#" => words.iter().any(|word| word.parse::<u32>().is_ok()),
        _ => words.contains(&word),
    }
}

fn has_in_order(words: &[&str], run: &str) -> bool {
    let first = |word| words.iter().position(|&own| own == word);
    if let Some((subject, claim)) = run.split_once('!') {
        return first(claim)
            .is_some_and(|at| words[..at].contains(&subject) && !words[at..].contains(&subject));
    }
    run.split('>').all(|word| has(words, word)) && run.split('>').map(first).is_sorted()
}

impl Pattern {
    fn read(&self, words: &[&str], is_name: bool) -> Option<Vec<Statement>> {
        if !self.needs.split(' ').all(|need| {
            need.split('|').any(|choice| choice.split('+').all(|run| has_in_order(words, run)))
        }) {
            return None;
        }
        // With "given" or "shown", it makes a negative rule.
        let every = if has(words, "given") || has(words, "show") { "" } else { "every" };
        let is_listed = |word: &str| {
            [COMMON, every, self.needs, self.may]
                .iter()
                .flat_map(|list| list.split([' ', '|', '+', '>', '!']))
                .any(|listed| listed == word)
        };
        let (mut colour, mut number) = (None, None);
        for &word in words.iter().filter(|word| !is_listed(word)) {
            // Two colours or two numbers are more than one statement can be about.
            let is_known = match (Colour::named(word), word.parse().ok()) {
                (Some(named), _) => is_listed("COLOUR") && *colour.get_or_insert(named) == named,
                (_, Some(parsed)) => is_listed("#") && *number.get_or_insert(parsed) == parsed,
                _ => false,
            };
            is_known.then_some(())?;
        }
        // A 2 may count the cells, or be the number itself.
        let number = number.or(has(words, "2").then_some(2)).or((!is_listed("#")).then_some(0))?;
        Some(
            (self.claims)(number)
                .into_iter()
                .map(|claim| Statement { claim, colour, is_name })
                .collect(),
        )
    }
}

/// What one clause says, if it is known.
pub(super) fn statements(words: &[&str]) -> Option<Vec<Statement>> {
    if words.iter().all(|&word| word == "," || word == "and") {
        return Some(Vec::new());
    }
    let read = |patterns: &[Pattern], is_name| {
        patterns.iter().find_map(|pattern| pattern.read(words, is_name))
    };
    read(PATTERNS, false).or_else(|| read(NAMES, true))
}
