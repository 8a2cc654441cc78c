# A lossless compressor, model-written for this project. reference/ holds a translation that solves it.
name: wringer
released: 2026-12-25
license: MIT
difficulty: medium
files: [c/*.c, c/*.h]
probes:
  buffer: { inputs: 200000 }
  checksum: { inputs: 200000 }
  filter: { inputs: 200000 }
  lz: { inputs: 200000 }
  range: { inputs: 200000 }
  block: { inputs: 200000 }
  compress: { final: true, inputs: 500000 }
  decompress: { final: true, inputs: 500000 }
workloads:
  compress-source:
    probe: compress
    inputs: 24
    draws:
      data: { file: [block.c, buffer.c, filter.c, lz.c, range.c, wringer.c], size: 20000 }
      level: 4
      window_bits: max
      block_bits: max
      checksums: 1
  round-trip-log:
    probe: decompress
    inputs: 6
    draws:
      data:
        text: "10.0.<0..9>.<1..254> [<10..23>:<10..59>:<10..59>] <GET|GET|POST> /<items|users|cart>/<1..9999> <200|200|304|404>\n"
        size: 65536
      level: 2
      window_bits: max
      block_bits: 14
      checksums: 1
  round-trip-records:
    probe: decompress
    inputs: 6
    draws:
      data: { hex: <10|11|12|13|14> 27 <00|00|01> <a0|a4|a8|b0|c8>, size: 65536 }
      level: 1
      filter: 2
      stride: 4
      window_bits: 12
      block_bits: max
