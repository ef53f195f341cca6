#!/usr/bin/env bash
# The comparison in docs/lab.md. It needs the plots, highs and ganak extras, and Debian's clasp.
# Run: bash benchmarks/backends.sh FOLDER
set -euo pipefail
out=${1:?give a folder for the rows and the plots}
mkdir -p "$out"

each() { for name in "${@:2}"; do printf -- '--%s\n%s\n' "$1" "$name"; done; }
run() {
  mapfile -t options
  echo "== $1"
  mines bench "$out/$1.jsonl" "${options[@]}" --count 2 --timeout 4 "${@:2}"
}
hard=(lattice:41 lattice:61 lines:15 lines:19)

{ each family "${hard[@]}"; each backend auto cpsat highs \
    pysat:{minicard,gluecard4}:native pysat:{glucose4,minisat22,cadical153}:binomial; } | run solvers
{ each family "${hard[@]}"; each backend \
    pysat:glucose4:{binomial,seqcounter,totalizer,kmtotalizer,cardnetwrk}; } | run encodings
{ each family lattice:41 lattice:61 lines:15; each backend pysat
  each algorithm default iterative chunking core; } | run algorithms --repeats 3
{ each family total:6 total:12; each backend auto cpsat highs opb:clasp pysat \
    pysat:glucose4:binomial+{seqcounter,totalizer}; } | run total --no-rules --no-total-apart
{ each family lattice:9 lattice:17 lines:7 lines:9; each counter mines ganak; } | run counting

mines report "$out/solvers.jsonl" --cactus "$out/cactus.png" --scatter "$out/scatter.png" \
  --versus pysat:minicard:native --versus pysat:glucose4:binomial >/dev/null
