A path may hold any character. simulator.t does the same for `make model=`.

  $ ODD='it'\''s "a" $(b) `c` *?[d] {e,f} %s #;&\ é'
  $ mkdir "$ODD" "$ODD/$ODD"; MODEL="$ODD/$ODD.sched" KERNEL="$ODD/$ODD/$ODD.s" OUT="$ODD/out $ODD"
  $ cp "$ROOT/models/examples/toy.sched" "$MODEL"; cp "$ROOT/models/examples/toy.s" "$KERNEL"
  $ wrote() { test -s "$OUT$1" && rm "$OUT$1"; }

  $ schedc run examples/toy --csv "$ROOT/models/examples/toy.s" > plain
  $ schedc run "$MODEL" --csv "$ODD/$ODD" -o "$OUT" && cmp "$OUT" plain && wrote
  $ schedc run "$MODEL" "$KERNEL" --html="$OUT.html" --kanata="$OUT" > /dev/null && wrote .html && wrote
  $ schedc check "$MODEL" && schedc explain "$MODEL" mul | grep -cF "$ODD" > /dev/null
  $ schedc emit "$MODEL" -o "$OUT" && cc -I "$ROOT" -fsyntax-only -xc "$OUT" && wrote
  $ schedc graph "$MODEL" -o "$OUT" && dot -Tsvg "$OUT" > /dev/null && wrote
  $ SCHEDC_PATH=$ODD schedc models it | grep -cF "$ODD"
  1

  $ schedc test "$MODEL" "$ODD/$ODD" --bless > /dev/null 2>&1 && schedc test "$MODEL" "$ODD/$ODD" > /dev/null
  $ schedc sweep "$MODEL" --vary mul.latency=1,2 "$KERNEL" --out "$ODD/results" --csv --plot "$OUT.svg" > rows
  $ schedc sweep --collect --out "$ODD/results" --csv | cmp - rows && xmllint --noout --nonet - < "$OUT.svg"

Make passes them on.

  $ rm "$ODD/$ODD"/*.baseline; BUILD=$(dirname "$(command -v schedc)")
  $ for goal in bless regress; do
  >   make -s -C "$ROOT" -o "$BUILD/schedc" BUILD="$BUILD" $goal model="$PWD/$MODEL" KERNELS="$PWD/$ODD/$ODD" > /dev/null
  > done

Helper programs get such paths too.

  $ git init -q . && git add . && git -c user.name=a -c user.email=a@example.org commit -qm first
  $ sed -i 's/width [0-9]*/width 1/' "$MODEL"
  $ schedc diff "HEAD:$MODEL" "$MODEL" "$KERNEL" | grep -om 1 'dispatch.width'
  dispatch.width
  $ echo 'imul %rax, %rax' | as -o "$OUT.o"; schedc run llvm/skylake --csv "$OUT.o" | cut -d, -f2
  cycles_per_iteration
  3
  $ printf '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done; cat > "$2"\n' > "$ODD/cc"; chmod +x "$ODD/cc"
  $ schedc build "$MODEL" --cc="$ODD/cc" -o "$OUT" && wrote

No output replaces a kernel or another model.

  $ cp "$KERNEL" mine.s; echo 'cpu other' > other.sched
  $ for command in emit graph build; do for file in mine.s other.sched; do
  >   schedc $command examples/toy -o $file 2>&1; done; done | sort | uniq -c | sed 's/^ *//'
  3 error: mine.s is a kernel or a model; choose another output
  3 error: other.sched is a kernel or a model; choose another output

After `--`, a name may start with a dash.

  $ cp "$KERNEL" ./-k.s; schedc run examples/toy --csv -- -k.s | cmp - plain

A link that leads back to an outer folder is not followed.

  $ mkdir -p ring/inner; cp "$KERNEL" ring/inner/k.s; ln -s .. ring/inner/up
  $ schedc run examples/toy --csv ring/ | cmp - plain
