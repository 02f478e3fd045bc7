Past a limit, a model is refused at once and the limit is named.

  $ try() { { echo 'cpu t extends "examples/toy"'; cat; } > t.sched; "$ROOT/tests/faults/capped" check t.sched; [ $? = 1 ]; }
  $ repeat() { yes "$2" | head -n "$1" | tr -d '\n'; }

  $ seq -f 'unit U%g' 62 | try
  error: this is over the limit of 64 units
  $ seq -f 'group G%g = A' 64 | try
  error: this is over the limit of 64 groups
  $ seq -f 'register_file F%g { }' 8 | try
  error: this is over the limit of 7 register files
  $ seq -f 'part P%g { }' 12001 | try
  error: this is over the limit of 12000 definitions
  $ echo 'override timing mul { latency 100001 }' | try
  error: mul.latency must be from 0 to 100000
  $ echo 'registers many = x0..x9999999999' | try
  error: this is over the limit of 4096 registers
  $ echo "unit $(repeat 129 x)" | try
  error: this name is over the limit of 128 characters
  $ echo "timing t { match $(repeat 100000 '(') }" | try
  error: parentheses are nested over the limit of 16 deep
  $ echo "timing t { $(repeat 100000 'a b {') }" | try
  error: braces are nested over the limit of 16 deep
  $ echo "instruction $(repeat 40 '(a|b)')" | try
  error: this is over the limit of 65535 mnemonics
  $ echo "instruction wide $(repeat 7 'r1|r2|r3|r4,') gpr" | try
  error: this is over the limit of 4096 forms of one mnemonic
  $ echo "instruction long $(repeat 8 'gpr,') gpr" | try
  error: this is over the limit of 8 operands
  $ echo "timing t { match add $(repeat 4 ' with r1|r2 with r3|r4') }" | try
  error: this is over the limit of 64 alternative sets of conditions for one form
  $ seq -f 'timing t%g { match add when $1 in r1 }' 1100 | try
  error: this is over the limit of 1024 rules for one mnemonic
  $ yes '# padding padding padding' | head -c 17000000 | try
  error: t.sched takes the model over the limit of 16 MiB
  $ truncate -s 900M huge.sched; echo 'include "huge"' | try
  error: huge.sched takes the model over the limit of 16 MiB
  $ yes '# padding padding padding' | head -n 400000 > half.sched; { echo 'include "half"'; cat half.sched; } | try
  error: half.sched takes the model over the limit of 16 MiB
  $ for n in $(seq 40); do echo "cpu m$n extends \"m$((n + 1))\"" > m$n.sched; done
  $ "$ROOT/tests/faults/capped" check m1.sched
  error: this is over the limit of 32 levels of extends and include
  [1]
  $ for n in $(seq 20); do printf 'include "i%d"\n' $((n + 1)) $((n + 1)) > i$n.sched; done; : > i21.sched
  $ echo 'include "i1"' | try
  error: this is over the limit of 256 files in a model

The machine.

  $ echo 'override unit Memory { count 65 }' | try
  error: Memory.count must be from 1 to 64
  $ echo 'override dispatch { width 1025 }' | try
  error: dispatch.width must be from 1 to 1024
  $ for field in 'reorder_buffer { size' 'group AB { buffer'; do echo "override $field 32768 }" | try; done
  error: reorder_buffer.size must be from 0 to 32767
  error: AB.buffer must be from 0 to 32767
  $ for field in 'load_queue {' 'store_queue {' 'register_file F {'; do echo "$field size 32768 }" | try; done
  error: load_queue.size must be from 0 to 32767
  error: store_queue.size must be from 0 to 32767
  error: F.size must be from 0 to 32767
  $ seq -f 'fusion f%g { first add; second mul }' 33 | try
  error: this is over the limit of 32 fusions
  $ { echo 'rename A = A0'; seq 512 | awk '{ print "rename A" $1 - 1 " = A" $1 }'; } | try
  error: this is over the limit of 512 renamings

Timings and rules.

  $ echo 'override timing mul { uops 10001 }' | try
  error: mul.uops must be from 0 to 10000
  $ echo 'override timing mul { use A for 100001 }' | try
  error: mul.use.A must be from 0 to 100000
  $ echo "timing t { $(repeat 16001 'match add;') }" | try
  error: this is over the limit of 16000 fields in a definition
  $ echo "override timing mul { use $(repeat 256 A,) A }" | try
  error: this is over the limit of 256 uses
  $ echo "override timing mul { $(repeat 256 'forward 1 to source 1;') }" | try
  error: this is over the limit of 255 forwards
  $ echo "forwarding f { cycles 1; from $(repeat 255 mul,) mul }" | try
  error: this is over the limit of 255 forwards
  $ echo "timing t { match add when $(repeat 16 '$1 == $2 and ') \$1 == \$3 }" | try
  error: this is over the limit of 16 conditions
  $ echo "timing t { match add $(repeat 17 ' with gpr') }" | try
  error: this is over the limit of 16 times 'with' or 'without'
  $ echo "timing t { match add when $(repeat 64 '$1 == $2 or ') \$1 == \$3 }" | try
  error: this is over the limit of 64 alternatives
  $ { echo 'family f0 { match add }'; seq 33 | awk '{ print "family f" $1 " { match @f" $1 - 1 " }" }'; } | try
  error: this is over the limit of 32 families inside each other
  $ { echo "instruction m$(repeat 15 '(a|b)')"; seq -f 'idiom i%g { zero; match m* }' 70; } | try
  error: this is over the limit of 2000000 mnemonics named by all the statements together

The instruction set.

  $ echo "instruction $(repeat 64 x)" | try
  error: this is over the limit of 63 characters in a mnemonic
  $ seq -f 'registers s%g = r1' 4096 | try
  error: this is over the limit of 4096 sets of registers
  $ printf 'registers parts = x1..x256\nregister whole contains parts\n' | try
  error: this is over the limit of 255 registers inside or around one register
  $ seq -f 'register whole%g contains r1' 256 | try
  error: this is over the limit of 255 registers inside or around one register
  $ seq -f 'instruction worded "w%g"' 1025 | try
  error: this is over the limit of 1024 tags
  $ seq -f 'prefixes p%g' 33 | try
  error: this is over the limit of 32 prefixes
  $ repeat 33 'clearing gpr;' | try
  error: this is over the limit of 32 'clearing' statements
  $ echo "instruction m$(repeat 10 '(a|b)') $(repeat 4 'r1|r2|r3|r4,') r1|r2|r3|r4" | try
  error: this is over the limit of 1000000 forms
  $ seq 17 | awk -v kinds="$(repeat 6 'r1|r2|r3|r4,')" '{ print "instruction m" $1, kinds, "memory " $1 }' | try
  error: this is over the limit of 65535 distinct lists of operands
  $ echo "instruction m $(seq -s '|' -f 'memory %g' 257)" | try
  error: this is over the limit of 256 alternatives for an operand
  $ for verb in reads writes; do printf 'registers many = x1..x65\ninstruction m { %s many }\n' $verb | try; done
  error: this is over the limit of 64 registers that a form reads, or writes
  error: this is over the limit of 64 registers that a form reads, or writes

At the limits on resources, masks are two words wide.

  $ { echo 'cpu t extends "examples/toy"'; seq -f 'unit U%g' 61; seq -f 'group G%g = A, U61' 63; } > t.sched
  $ schedc masks t.sched | tail -1
  G63     0x80000000000000008000000000000001  group of A U61
