When an allocation fails, ours or a library's, a command either says so and writes no file, or does
without and gives the same result. STEPS is how many of each command's allocations are tried.
The sanitizers have an allocator of their own.

  $ ! grep -q '__[at]san_init' "$(command -v schedc)" || exit 80
  $ . "$ROOT/tests/faults/commands.sh"
  $ cc -shared -fPIC -o failing.so "$ROOT/tests/faults/failing_allocation.c"
  $ failing() { rm -f OUT; number=$1; shift; FAILING_ALLOCATION=$number LD_PRELOAD=./failing.so schedc "$@"; }
  $ EXCUSES='out of memory|Cannot allocate memory|memory full'
  $ result() { cat got OUT 2> /dev/null; }
  $ starved() {
  >   failing 0 "$@" > got 2>&1; result > whole
  >   read -r count < allocations
  >   for n in $(seq 1 $((count / ${STEPS:-20} + 1)) "$count"); do
  >     if failing $n "$@" > got 2>&1; then result | cmp -s - whole
  >     else [ $? = 1 ] && grep -qE "$EXCUSES" got && ! ls OUT* 2> /dev/null
  >     fi || echo "allocation $n: $(head -n 1 got)"
  >   done; echo ok
  > }
  $ each "$PRINTING" starved
  17 ok
  $ each "$WRITING" starved
  12 ok

Measured times vary, and a busy machine may leave a region out.

  $ [ "$(uname -m)" = x86_64 ] || exit 80
  $ echo 480fafc0 > imul.hex; EXCUSES="$EXCUSES|unsteady"
  $ result() { if [ -e OUT ]; then cut -d, -f1 OUT; else grep -q unsteady got && echo 480fafc0; fi; }
  $ starved measure --hex imul.hex -o OUT
  ok
