# For the transcripts of faults: small inputs, and a use of every command that takes them.
cp "$ROOT"/models/examples/toy*.sched "$ROOT/models/examples/toy.s" .
mkdir kernels && cp toy.s kernels && schedc test toy.sched kernels --bless > /dev/null 2>&1
schedc sweep toy.sched --vary mul.latency=1,2 --out stored toy.s > /dev/null
printf '4801d8,1\n480fafc3,3\n' > blocks.csv

PRINTING='run toy.sched toy.s --all-views --why
run toy.sched toy.s --all-views --json
mca -mcpu=rocket-rv64 -json riscv.s
test toy.sched kernels
diff toy.sched toy_wide.sched toy.s
sweep toy.sched --vary mul.latency=1,2 toy.s
sweep --collect --out stored --csv
score llvm/atom blocks.csv
measure --help
check --list-checks
explain toy.sched mul
graph toy.sched
emit toy.sched
models examples
masks toy.sched
--help
--version'
printf '.rept 2\nadd a0, a0, a1\n.endr\n' > riscv.s

# These write to OUT.
WRITING='run toy.sched toy.s -o OUT
run toy.sched toy.s --html=OUT
run toy.sched toy.s --kanata=OUT
mca -mcpu=rocket-rv64 riscv.s -o OUT
diff toy.sched toy_wide.sched toy.s --html=OUT
sweep toy.sched --vary mul.latency=1,2 toy.s -o OUT
sweep toy.sched --vary mul.latency=1,2 toy.s --html=OUT
sweep toy.sched --vary mul.latency=1,2 toy.s --plot=OUT
score llvm/atom blocks.csv --plot=OUT
graph toy.sched -o OUT
emit toy.sched -o OUT
build toy.sched --cc=./copy -o OUT'

# A stand-in for the C compiler, whose output is the tables.
printf '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done; cat > "$2"\n' > copy && chmod +x copy

# each LIST FUNCTION: calls it with each line's words, and counts the different things that it says.
each() {
    echo "$1" | while read -r words; do
        "$2" $words < /dev/null | sed "/^ok/!s|^|$words: |"
    done | sort | uniq -c | sed 's/^ *//'
}
