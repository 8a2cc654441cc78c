# libbzip2 1.0.8, without the command line.
name: bzip2
released: 2019-07-13 # CHANGES
license: bzip2-1.0.6
difficulty: very-hard
source:
  debian: bzip2=1.0.8-5
  git: { url: https://sourceware.org/git/bzip2.git, ref: bzip2-1.0.8 }
  sha256: 370b5bcd2b7e76cf97ee5392a3606d9cfa788c45f801c719fbb67a65efb8736d
files: [blocksort.c, bzlib.c, compress.c, crctable.c, decompress.c, huffman.c, randtable.c, bzlib.h, bzlib_private.h]
probes:
  code_lengths: { inputs: 100000 }
  code_tables: { inputs: 50000 }
  block_sort: { inputs: 15000 }
  unpack: { inputs: 15000 }

  main_sort: { final: true, inputs: 3000 }
  full_blocks: { final: true, inputs: 300 }
  buffers: { final: true, inputs: 100000 }
  compress_stream: { final: true, inputs: 50000 }
  decompress_stream: { final: true, inputs: 200000 }
  files: { final: true, inputs: 15000 }
  named_files: { final: true, inputs: 5000 }
workloads:
  compress-source:
    probe: buffers
    inputs: 3
    draws:
      in: { file: [blocksort.c, bzlib.c, compress.c, decompress.c, bzlib_private.h], size: 100000 }
  round-trip-log:
    probe: decompress_stream
    inputs: 2
    draws:
      in:
        text: "10.0.<0..9>.<1..254> [<10..23>:<10..59>:<10..59>] <GET|GET|POST> /<items|users|cart>/<1..9999> <200|200|304|404>\n"
        size: 100000
      harm: 1
