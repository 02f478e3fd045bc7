Every command of the tutorial runs, and prints what the page shows.

  $ "$ROOT/tests/manual/follow" "$ROOT/docs/tutorial.md"

The page's conclusions hold, whatever Zen 2's exact figures are: six loads on two pipes take 3
cycles, seven addresses on three generators 7/3, and with both relieved about 2.

  $ cycles() { schedc run "$@" --csv kernels/parity.s | awk -F, 'NR == 2 { print $2 }'; }
  $ echo $(cycles zen2) $(cycles zen2 --set Load.count=3) $(cycles study.sched) |
  >   awk '{ print ($1 > 2.95), ($2 > 2.3 && $2 < 2.7), ($3 > 1.95 && $3 < 2.25) }'
  1 1 1
