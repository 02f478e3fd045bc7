JSON that release 1.0 wrote. A later release may add keys and reword a diff's text for people, but
must give every other key its value. The chain takes 3 + 1 cycles on the old model and 2 + 1 on the
new. regress.t and sweep_store.t read the samples of the other formats.

  $ cd "$ROOT/tests/samples/json"
  $ differences() {
  >   jq -r --slurpfile old "$1" '. as $new | $old[0] | tostream | select(length == 2) as [$path, $value] |
  >     [$value, ($new | getpath($path))] | if $path[-1] | IN("Change", "Subject", "Forms") then map(type) else . end |
  >     select(.[0] != .[1]) | $path | join(".")'
  > }
  $ run() { schedc run old.sched sample.s --json --all-views --why --iterations=10 --timeline-max-iterations=2; }
  $ run | differences run.json
  $ schedc diff old.sched new.sched sample.s --json | differences diff.json
  $ run | jq 'del(.TargetInfo.CPUName) | .FormatVersion = 2 | .More = 1' | differences run.json
  FormatVersion
  TargetInfo.CPUName

The manual specifies every key.

  $ jq -r 'paths | last | strings' run.json diff.json | sort -u | while read -r key; do
  >   grep -q "[\`\"]$key[\`\"]" "$ROOT/docs/reports.md" "$ROOT/docs/workbench.md" || echo "$key"; done
