# Keeps a file in a compressed store, reads it back, and prints its SHA-256.
plugins: [plugins]
inputs: {source: input}
objects:
  packer: {use: zstd, with: {level: 19}}
  disk: {use: sqlite_store, with: {path: cache.db}}
  cache: {use: packed_store, with: {inner: $disk, codec: $packer}}
  hasher: {use: sha256}
steps:
  - call: cache.put
    args: {key: notes, value: {from_file: $source}}
  - call: cache.get
    args: [missing]
    expect_error: not found
  - call: cache.get
    args: [notes]
    as: restored
  - call: hasher.hex
    args: [$restored]
finally:
  - call: disk.flush
