# libcsv 3.0.3. No commit of https://github.com/rgamble/libcsv is known to match this release.
name: libcsv
released: 2013-01-09 # ChangeLog
license: LGPL-2.1-or-later
difficulty: easy
source:
  debian: libcsv=3.0.3+dfsg-6
  sha256: fc1fba68858d9429d885a404ee4fd53e938f32032337551b7d1ff3020bc195b9
files: [libcsv.c, csv.h]
probes:
  settings: { inputs: 20000 }
  plain_rows: { inputs: 200000 }

  messages: { final: true, inputs: 1000 }
  parse: { final: true, inputs: 2000000 }
  write_field: { final: true, inputs: 500000 }
workloads:
  numbers:
    probe: parse
    inputs: 50
    draws:
      in: { text: "<1..999999>,2024-<10..12>-<10..28>,<0..999>.<10..99>,<-40..40>,<yes|no|>\r\n", size: 65536 }
  quoted-text:
    probe: parse
    inputs: 60
    draws:
      in:
        text: "<1..9999>,\"<Smith, Ada|Okafor, Ben>\",\"<Said \"\"fine\"\", and left|Two parcels, one of them damaged on arrival>\n<Call back|No reply>\"\n"
        size: 65536
  write-fields:
    probe: write_field
    inputs: 1500
    draws:
      in: { text: '<Order|Invoice> <1..9999> is <"urgent"|paid|late>, ', size: 200 }
      room: max
