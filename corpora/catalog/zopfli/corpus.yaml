name: zopfli
released: 2019-11-27
license: Apache-2.0
difficulty: hard
source:
  debian: zopfli=1.0.3-1
  git: { url: https://github.com/google/zopfli, ref: zopfli-1.0.3 }
  sha256: 59721c22d589ecbca5dc4f21218c6753d3ee881486dddb70a51933cda74d4c84
files: [src/zopfli/*.c, src/zopfli/*.h]
exclude: [src/zopfli/zopfli_bin.c]
cflags: [-lm]
probes:
  # These draw from few values, so more inputs would only repeat.
  default_options: { inputs: 1000 }
  length_symbols: { inputs: 20000 }
  dist_symbols: { inputs: 500000 }

  lengths: { inputs: 2000000 }
  huffman_codes: { inputs: 500000 }
  entropy: { inputs: 500000 }
  rle_counts: { inputs: 500000 }
  sublen_cache: { inputs: 500000 }
  lz77_store: { inputs: 300000 }
  block_size: { inputs: 300000 }
  write_stored: { inputs: 300000 }
  crc32: { inputs: 300000 }
  adler32: { inputs: 500000 }

  # Each input of these clears the hash tables, or tries every split point.
  hash_chains: { inputs: 20000 }
  longest_match: { inputs: 20000 }
  cached_match: { inputs: 15000 }
  greedy: { inputs: 50000 }
  squeeze_fixed: { inputs: 30000 }
  squeeze_dynamic: { inputs: 25000 }
  split_symbols: { inputs: 10000 }
  split_bytes: { inputs: 10000 }
  write_fixed: { inputs: 15000 }
  write_best: { inputs: 15000 }
  gzip_framing: { inputs: 3000 }
  zlib_framing: { inputs: 3000 }

  block_limits: { final: true, inputs: 1000 }
  block_types: { final: true, inputs: 50000 }
  compress: { final: true, inputs: 1000000 }
workloads:
  gzip-source:
    probe: compress
    draws:
      in: { file: [deflate.c], size: 30000 }
      format: 2
      iterations: 10
      block_splitting: 1
      max_blocks: 15
  small-json:
    probe: compress
    draws:
      in: { text: '{"id":<1..99999>,"name":"<Ada|Grace|Edsger>","active":<true|false>},', size: 4096 }
      format: 1
      iterations: 15
      block_splitting: 1
      max_blocks: 15
