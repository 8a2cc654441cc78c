# LibLZF 3.6, without its command line. Upstream keeps it in CVS, so there is no git to fall back on.
name: liblzf
released: 2011-02-07 # Changes
license: BSD-2-Clause OR GPL-2.0-or-later
difficulty: easy
source:
  debian: liblzf=3.6-3
  sha256: e68ed6a1b2baf08c7eec698e6d4b8e7ef757211d82bd3b9c35fc43af0b89936c
files: [lzf_c.c, lzf_d.c, lzf.h, lzfP.h]
# By default its output depends on what an uninitialised hash table holds.
cflags: [-DINIT_HTAB=1, -DSTRICT_ALIGN=1]
probes:
  pack: { inputs: 100000 }
  unpack: { inputs: 200000 }

  compress: { final: true, inputs: 500000 }
  decompress: { final: true, inputs: 1000000 }
workloads:
  compress-log:
    probe: compress
    inputs: 60
    draws:
      in:
        text: "10.0.<0..9>.<1..254> [<10..23>:<10..59>:<10..59>] <GET|GET|POST> /<items|users|cart>/<1..9999> <200|200|304|404>\n"
        size: 65536
      room: max
  round-trip-source:
    probe: decompress
    inputs: 200
    draws:
      in: { file: [lzf_c.c, lzf_d.c, lzf.h, lzfP.h], size: 16384 }
      harm: 1
