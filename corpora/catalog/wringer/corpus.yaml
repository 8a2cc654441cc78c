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
