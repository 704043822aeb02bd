objects: {m: {use: glass}}
steps:
  - {call: m.bytes, args: [{hex: 61 00}], expect: !!binary YQA=, as: b}
  - {call: m.shout, args: [$b], out: {value: {as: b}}}
  - {call: m.bytes, args: [$b], expect: {base64: IQA=}}
  - {call: m.hoard, args: [[a, b]], as: w}
  - {call: m.hoard, args: [$w], expect: [a, b]}
  - {call: m.post, args: [{stamp: 1, body: dear}], as: l}
  - {call: m.post, args: [$l], expect: $l}
  - {call: m.open, as: c}
  - {call: m.advance, args: [$c]}
  - {call: m.absent, expect_error: absent}
