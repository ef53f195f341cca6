#!/usr/bin/env bash
# The backend comparison in docs/lab.md. It needs the plots extra and Debian's cadical.
# Run: bash benchmarks/backends.sh FOLDER
set -euo pipefail
out=${1:?give a folder for the rows and the plots}
mkdir -p "$out"

backends=()
for name in \
  pysat:{minicard,gluecard4,cadical195}:native \
  pysat:{minisat22,mergesat3,maplechrono,cadical153,cadical300}:kmtotalizer \
  pysat:glucose4:{seqcounter,totalizer,mtotalizer,kmtotalizer,sortnetwrk,cardnetwrk} \
  cpsat "dimacs:cadical -q"; do
  backends+=(--backend "$name")
done

mines bench "$out/backends.jsonl" "${backends[@]}" --no-rules --timeout 5 --jobs 2
mines bench "$out/total.jsonl" "${backends[@]}" --no-rules --no-total-apart --timeout 5 --jobs 2 \
  --family total:6 --family total:12 --count 2
mines report "$out/backends.jsonl" --cactus "$out/cactus.png" --scatter "$out/scatter.png" >/dev/null
