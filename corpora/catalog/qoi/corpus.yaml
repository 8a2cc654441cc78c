# QOI has no releases, and Debian does not say which commit of https://github.com/phoboslab/qoi it took.
name: qoi
released: 2022-06-15 # The snapshot's version, and the date of its files
license: MIT
difficulty: easy
source:
  debian: qoi=0+git20220615+ds-3
  sha256: fc06c93b3cb19ea8aae054610983a6c81f3398fa21d2b228f07d07c01da611f5
files: [qoi.h]
probes:
  big_endian: { inputs: 20000 }
  encode_row: { inputs: 200000 }
  decode_row: { inputs: 200000 }

  encode: { final: true, inputs: 1000000 }
  decode: { final: true, inputs: 1000000 }
  files: { final: true, inputs: 50000 }
