inputs: {kind: tally, first: 3}
objects:
  a: {use: $kind, with: {name: a, start: $first, next: $r, origin.y: 1}}
  m: {use: glass}
  r: {use: relay, with: {maker: $m, step: 2}}
steps:
  - {call: a.add, args: {by: 1}, expect: 4}
  - {call: a.named.name, as: title}
  - {call: m.spawn, args: [$title], as: x}
  - {call: x.add, args: [2]}
  - {call: m.consume, args: [$x]}
  - {call: m.spawn, args: [b], as: x}
  - {call: m.bump, args: [$x]}
  - {call: m.bump, args: [{use: tally}]}
finally:
  - {call: m.fail, args: [not found], expect_error: found}
  - {call: x.name}
