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
workloads:
  # With a smoothness of 1, each byte is a step from the pixel before.
  encode-photo:
    probe: encode
    inputs: 20
    draws:
      pixels: { hex: <000000|010101|ffffff|0100ff|020302|fdfcfd|060504|f9fafa|15e80c>, size: 196608 }
      channels: 3
      height: 256
      smoothness: 1
  encode-screenshot:
    probe: encode
    inputs: 20
    draws:
      pixels:
        hex: <ffffffff ffffffff ffffffff ffffffff|f0f0f0ff f0f0f0ff f0f0f0ff f0f0f0ff|ffffffff 808080ff 202020ff c0c0c0ff|3366ccff 3366ccff 3366cc80 00000000>
        size: 262144
      channels: 4
      height: 256
  decode:
    probe: decode
    inputs: 60
    draws:
      bytes: { hex: <6a|7f|55|a288|9d79|a597|c1|c6|05|21|fe4080c0>, size: 65536 }
      header: 1
      width: 16000
      height: 3
      channels: 4
