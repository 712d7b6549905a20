#!/usr/bin/env bash
# Prints the table of encodings in docs/sat.md. Needs a release build and cadical.
# Usage: benches/encodings.sh FILE:COUNT...    (the first COUNT puzzles of each FILE)
set -euo pipefail
program=$(dirname "$0")/../target/release/sudoku-sat
limit=3
rows=(
    "--encoding minimal" "--encoding efficient" "--encoding extended" "--encoding triad"
    "--amo ladder" "--amo commander" "--amo bimander" "--amo bitwise" "--amo product"
    "--simplify" "--simplify --encoding triad"
)
puzzles=$(mktemp)
trap 'rm -f "$puzzles"' EXIT

# Milliseconds a puzzle to a first solution, with a > if any puzzle reached the time limit.
measure() {
    local start status=0 mark=
    start=$(date +%s%N)
    "$program" solve --first -j 1 --cross-check never --timeout $limit "$@" "$puzzles" \
        >/dev/null 2>&1 || status=$?
    case $status in 0) ;; 3) mark=">" ;; *) echo "solving failed: $*" >&2 && exit 1 ;; esac
    awk "BEGIN { printf \"$mark%.1f\", $(($(date +%s%N) - start)) / $count / 1e6 }"
}

echo "| Puzzles | Options | Variables | Clauses | varisat ms | cadical ms |"
echo "|---|---|--:|--:|--:|--:|"
for set in "$@"; do
    file=${set%:*} count=${set##*:}
    "$program" show "$file" 2>/dev/null | sed -n "1,${count}p" >"$puzzles"
    for row in "${rows[@]}"; do
        read -ra options <<<"$row"
        size=$("$program" encode --stats "${options[@]}" "$puzzles" 2>/dev/null |
            awk '{ v += $1; c += $3 } END { printf "%.0f | %.0f", v / NR, c / NR }')
        varisat=$(measure "${options[@]}")
        cadical=$(measure "${options[@]}" --solver cadical)
        echo "| $(basename "$file" .txt) | \`$row\` | $size | $varisat | $cadical |"
    done
done
