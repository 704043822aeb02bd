inputs:
  corner: &corner {x: 1, y: 2.5}
x-text: &text {call: m.text, args: [no]}
objects: {m: {use: glass}}
steps:
  - *text
  - {<<: *text, args: ["$5"], as: t}
  - call: m.pack
    args:
      value: {tag: abc, box: [$corner, {<<: [*corner], y: 4}], note: $t, sizes: [5, 6]}
    as: p
  - call: m.sum
    args:
      - $p.box[1].y
      - $corner.x
    expect: 5.1
    within: 0.2
  - {call: m.mode, args: [[READ, WRITE]], expect: READ|WRITE}
  - {call: m.divide, args: [7, 2], out: {rest: {as: r, expect: 1}}}
  - {call: m.swap, args: [$corner], out: {value: {expect: {x: 2.5, y: 1}}}}
  - {call: m.increment, args: [$p.sizes]}
