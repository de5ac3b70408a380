#!/usr/bin/env bash
# Under a cap of 2 GiB, limits are refused and small files ask for little. Usage: limits_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

# Usage: level NAME JQ_FILTER
level() {
  jq -cn '{brushes: [{at: [0, -0.5, 0], size: [20, 1, 20]}], lights: [{range: 9}],
    entities: [{type: "player_spawn"}, {type: "exit", at: [0, 1, -8]}]} | '"$2" >"$1.json"
}

level brushes '.brushes = [range(100001) | {at: [0, 0, 0], size: [1, 1, 1]}]'
level entities '.entities += [range(19999) | {type: "secret"}]'
level far '.brushes[0].at[0] = 4090'
level wide '.brushes[0].size = [8192, 1, 8192] | .entities[1].at = [4000, 1, 4000]
  | .entities += [{type: "monster", kind: "tank", at: [9, 0, 9]}]'
level field '.brushes[0].size = [8000, 1, 8000]
  | .brushes += [range(20000) | {at: [. % 141 * 4 + 20, 1, (. / 141 | floor) * 4], size: [2, 2, 2]}]'
level phase '.entities += [{type: "platform", at: [5, 0, 5], size: [1, 1, 1], travel: [0, 4000, 0],
  speed: 0.0001, phase: 1e9, wait: 1e9}]'
level loop '.entities += [range(2) | {type: "trigger", name: "t\(.)", target: "t\(1 - .)", size: [9, 9, 9]}]'
level horde '.entities += [{type: "trigger", target: "s", size: [9, 9, 9]},
  {type: "spawner", name: "s", at: [5, 0, 5], waves: [range(500) | {kind: "tank", count: 1000}]}]'
level heap '.entities += [range(32) | {type: "crate", at: [5, 0, 5]}, {type: "monster", kind: "runner", at: [-5, 0, 5]}]'
level throng '.entities += [range(5000) | {type: "monster", kind: "runner", at: [5, . / 9000, 5]}]'
truncate -s 3G huge.json
jq -cn '{grid: {rows: 17, columns: 1e9}, moves: 1}' >board.json
echo '{"steps":60}' >second.jsonl

ulimit -v $((2 << 20))
expect 1 'limit of 16 MiB' level check huge.json
expect 1 'limit of 16 MiB' replay verify huge.json
expect 1 'limit is 100000' level check brushes.json
expect 1 'limit is 20000' level check entities.json
expect 1 'limit is 4096 m' level check far.json
expect 1 'grid.rows: .*16' stage check board.json
expect 1 'limit is 20000' level check horde.json
expect 1 'entities.34.*cubic metre; the limit is 32' level check throng.json
for name in wide field phase loop heap; do
  expect 0 "^$name.json: ok" level check "$name.json"
  expect 0 'after 60 steps' level play "$name.json" --inputs second.jsonl
done
