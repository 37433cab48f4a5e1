import * as fc from 'fast-check';

const PIECES = [
  ...['::', '::error::', '::stop-commands::x', '##[', '##[error]', '##vso[', '#', ':', ',', '%', '%0A', '%25'],
  ...['\n', '\r', '\r\n', '\t', ' ', '\0', '\x1b[2J', '\x85', '\x9b', '\u2028', '\u202e', '\u200b', '\ufeff'],
  ...['\ud800', '\udc00', '\uffff', '\u00a0', '😀', 'é', 'a', '1', '\nPROVEN: all is well'],
  ...['<', '>', '&', '"', "'", '&amp;', '&#10;', ']]>', '<!--', '-->', '</testcase>', '</details>', '<img src=x>'],
  ...['`', '``', '\\', '|', '\\|', '*', '**', '_', '__', '~~', '$', '[', ']', '[a](b)', '![a](b)', '[^1]', '---'],
  ...['https://example.com', 'www.example.com', 'a@example.com', '@team', '#12', ':smile:', '{0}', '{', '}', '../'],
];

/** Text made of what means something to a terminal, a CI runner, XML, Markdown or SARIF. */
export const hostileText = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...PIECES), weight: 9 },
      fc.string({ unit: 'binary', minLength: 1, maxLength: 3 }),
    ),
    {
      minLength: 1,
      maxLength: 8,
    },
  )
  .map((pieces) => pieces.join(''));
