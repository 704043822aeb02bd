plugins: [plugins]
objects:
  a: {use: tally, with: {next: $a, log: file, calls: 1}}
  m: {use: glass}
steps:
  - {call: m.bytes, args: [{from_file: notes.txt}], save: copy, save: again}
  - {call: m.shout, args: [{size: 4}]}
  - {call: m.first_file, args: [[{file: a}]]}
  - {call: m.poke, args: [0]}
  - {cal: m.tint, args: [GREN]}
