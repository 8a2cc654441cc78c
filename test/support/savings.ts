const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** The ways in which editors save one text. */
export const SAVINGS = [
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16 and CRLF', (text) => utf16(text.replaceAll('\n', '\r\n'))],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
];
