# The block codec of LZ4 1.9.4, without the frame format and the high-compression mode.
name: lz4
released: 2022-08-15 # The date of the tarball's files
license: BSD-2-Clause
difficulty: hard
source:
  debian: lz4=1.9.4-1
  git: { url: https://github.com/lz4/lz4, ref: 5ff839680134437dbf4678f3d0c7b371d84f4964 }
  sha256: f45c6214257dc1a8525288ba3432c92d757d0b6351ed769996f538fe38c31f1e
files: [lib/lz4.c, lib/lz4.h]
# The default depends on the processor, and decides which malformed blocks are accepted.
cflags: [-DLZ4_FAST_DEC_LOOP=1]
probes:
  match_length: { inputs: 100000 }
  pack: { inputs: 100000 }
  unpack: { inputs: 200000 }

  sizes: { final: true, inputs: 20000 }
  table_limit: { final: true, inputs: 100 }
  obsolete: { final: true, inputs: 20000 }
  compress: { final: true, inputs: 500000 }
  fill: { final: true, inputs: 500000 }
  reuse: { final: true, inputs: 200000 }
  decompress: { final: true, inputs: 1000000 }
  decompress_part: { final: true, inputs: 300000 }
  stream: { final: true, inputs: 300000 }
workloads:
  compress-source:
    probe: compress
    inputs: 50
    draws:
      in: { file: [lz4.c, lz4.h], size: 65536 }
      acceleration: 1
      room: max
  round-trip-log:
    probe: decompress
    inputs: 40
    draws:
      in:
        text: "10.0.<0..9>.<1..254> [<10..23>:<10..59>:<10..59>] <GET|GET|POST> /<items|users|cart>/<1..9999> <200|200|304|404>\n"
        size: 131072
      harm: 1
  linked-blocks:
    probe: stream
    inputs: 50
    draws:
      in: { file: [lz4.c, lz4.h], size: 81920 }
      blocks: 5
      len: 16384
      acceleration: 1
