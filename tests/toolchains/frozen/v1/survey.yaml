# A job of version 1. It calls the frozen plugin by name, and reads a database of that time.
plugins: [plugins]
inputs: {licence: 40, database: store.db}
x-plot: &plot {marks: [1, -2, 3], bank: RIGHT, ground: SAND, allowed: WALK|BUILD}
objects:
  boss: {use: helper, with: {title: Ada}}
  it: {use: surveyor, with: {licence: $licence, employer: $boss}}
  store: {use: sqlite_store, with: {path: $database}}
  packed: {use: packed_store, with: {inner: $store, codec: {use: gzip}}}
steps:
  - {call: it.named.name, expect: Ada}
  - call: it.sum
    args:
      all: {b: true, c: 2, s: -3, i: 4, u: 5, l: -6, z: 7, i8: -8, i16: 9, i32: 10, i64: -11,
            u8: 0xff, u16: 13, u32: 14, u64: 15, f: 0.5, d: 1e2}
    expect: 447.5
  - {call: it.move, args: {towards: LEFT, from: {east: 3.1, floor: -1}}, as: moved,
     expect: {east: 1.1, floor: -1}, within: 1e-9}
  - call: it.copy
    args: [{<<: *plot, corner: {east: 1, floor: $moved.floor}}]
    out: {to: {expect: {<<: *plot, corner: {east: 3, floor: -1}}}}
  - {call: it.fill, args: [[1, 2, 3.5], {size: 2}], expect: 3.5, out: {to: {expect: [2, 4]}}}
  - {call: it.blit, args: [{hex: 00ff41}, {size: 2}], expect: 1, out: {to: {expect: {base64: AP8=}}}}
  - {call: it.squares, args: [3], expect: [0, 1, 4]}
  - {call: it.squares, args: [0], expect_error: too few}
  - {call: it.duplicate, args: [{from_file: survey.yaml}], save: copy.yaml}
  - {call: it.hire, as: hired}
  - {call: hired.name, expect: apprentice}
  - {call: it.dismiss, args: [$hired]}
  - {call: it.scale, expect: 100}
  - {call: store.keys, expect: ["", café, packed]}
  - {call: store.get, args: [café], expect: {hex: 00ff}}
  - {call: store.get, args: [""], expect: ""}
  - {call: packed.get, args: [packed], expect: squeezed}
  - {call: store.put, args: [later, value]}
finally:
  - {call: store.flush}
