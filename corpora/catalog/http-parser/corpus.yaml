# http-parser 2.9.4, in its default strict mode.
name: http-parser
released: 2020-03-24 # The date of the tarball's files
license: MIT
difficulty: medium
source:
  debian: http-parser=2.9.4-5
  git: { url: https://github.com/nodejs/http-parser, ref: 2343fd6b5214b2ded2cdcf76de2bf60903bb90cd }
  sha256: 33611a17331bfd9ff12847e71644f2406afb997bff1b9343ebbea60f359b5842
files: [http_parser.c, http_parser.h]
probes:
  authority: { inputs: 200000 }
  request_line: { inputs: 200000 }
  status_line: { inputs: 200000 }

  names: { final: true, inputs: 2000 }
  header_limit: { final: true, inputs: 2000 }
  every_byte: { final: true, inputs: 20000 }
  url: { final: true, inputs: 1000000 }
  messages: { final: true, inputs: 1000000 }
  stream: { final: true, inputs: 2000000 }
