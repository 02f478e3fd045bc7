An install works from any folder, without the checkout's models.

  $ root="$PWD/it's here"
  $ make -s -C "$ROOT" SANITIZE= install DESTDIR="$root" PREFIX=/opt
  $ PATH="$root/opt/bin:$PATH"
  $ mkdir mine
  $ printf 'cpu narrow extends "zen2"\noverride dispatch { width 1 }\n' > mine/narrow.sched
  $ printf 'addq %%r8, %%r9\naddq %%r8, %%r10\naddq %%r8, %%r11\n' > k.s
  $ SCHEDC_PATH=mine schedc run narrow --csv k.s | cut -d, -f2
  cycles_per_iteration
  3
  $ schedc build mine/narrow.sched -o narrow
  $ schedc run mine/narrow.sched -all-views k.s > wanted; ./narrow -all-views k.s | diff wanted -

A build that fails leaves the old simulator.

  $ schedc build zen2 -o narrow --cc=no-such-compiler
  error: no-such-compiler is not installed; it is in the package gcc
  [1]
  $ schedc build zen2 -o mine
  error: cannot write mine: it is not a plain file
  [1]
  $ schedc build mine/narrow.sched -o mine/narrow.sched
  error: mine/narrow.sched is part of the model; choose another output
  [1]
  $ ./narrow -all-views k.s | diff wanted -

Man pages and completion.

  $ zcat "$root/opt/share/man/man1/schedc-sweep.1.gz" | grep -c '^\\fB\\-\\-vary'
  1
  $ zcat "$root/opt/share/man/man1/schedc-build.1.gz" | grep -A 1 SYNOPSIS
  .SH SYNOPSIS
  schedc build MODEL \fB\-o\fR FILE [options]
  $ complete() { bash -c '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _schedc "$1" "${!#}"; echo "${COMPREPLY[@]}"' \
  >     "$root/opt/share/bash-completion/completions/schedc" schedc "$@"; }
  $ complete sw; complete run llvm/znver2; complete run zen2 --keep
  sweep
  llvm/znver2
  --keep-going
  $ complete mca -mcp; complete mca -mcpu = neoverse-n
  -mcpu=
  neoverse-n1 neoverse-n2 neoverse-n3

The manual's links lead somewhere here too.

  $ test -f "$root/opt/share/doc/schedc/docs/../models/zen2.sched"

  $ make -s -C "$ROOT" uninstall DESTDIR="$root" PREFIX=/opt
  $ find "$root" ! -type d
