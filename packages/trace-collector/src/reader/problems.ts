import type { UnrecordedReason } from '../protocol.js';
import { MAX_NESTING, MAX_TEXT_MIB } from './limits.js';

/** Never quotes a trace, which may hold secrets. */
export interface Problem {
  message: string;
  suggestion: string;
}

export const NOT_JSON_LINE: Problem = {
  message: 'this line is not valid JSON',
  suggestion:
    'write each call as one whole line, with no comments or bare NaN; give each process its own file, and let it finish',
};

export const NOT_JSON_FILE: Problem = {
  message: 'this file is not valid JSON',
  suggestion: 'check that it is complete, with no comments or bare NaN; if it has one call per line, name it .jsonl',
};

export const NOT_A_TRACE: Problem = {
  message: 'this is neither a call nor an event trace',
  suggestion: 'a call has v, behavior and input, and an event trace has a list of events; keep other data elsewhere',
};

export const NOT_UTF8: Problem = { message: 'this text is not valid UTF-8', suggestion: 'write the trace as UTF-8' };

export const UTF16: Problem = {
  message: 'this file is UTF-16, not UTF-8',
  suggestion: 'save it as UTF-8; in PowerShell, use Out-File -Encoding utf8 in place of >',
};

export const LINE_TOO_LONG: Problem = {
  message: `this line is longer than the limit of ${MAX_TEXT_MIB} MiB`,
  suggestion: 'write one call per line, and record only the rows that the spec is about',
};

export const FILE_TOO_LONG: Problem = {
  message: `this file is larger than the limit of ${MAX_TEXT_MIB} MiB for .json traces`,
  suggestion: 'split it, or write one call per line to a .jsonl file, which may have any size',
};

export const TOO_DEEP: Problem = {
  message: `this JSON is nested deeper than the limit of ${MAX_NESTING} levels`,
  suggestion: 'record flatter values',
};

export const NOT_A_FILE: Problem = {
  message: 'this is neither a regular file nor a folder',
  suggestion: 'write the trace to an ordinary file',
};

export const UNRECORDED: Record<UnrecordedReason, Problem> = {
  input: {
    message: 'a call was not recorded: the input option of record() threw, or gave no object',
    suggestion: "make it return an object for any arguments; this file's name starts with the behavior",
  },
  error: {
    message: 'a call was not recorded: the error option of record() threw, or gave something other than a code',
    suggestion:
      "make it give a code or undefined for returned and thrown values alike; this file's name starts with the behavior",
  },
  thenable: {
    message: 'a call was not recorded: it returned a thenable, such as a query builder, that was not seen to settle',
    suggestion: "await it, or record an async function that awaits it; this file's name starts with the behavior",
  },
};

export function unreadable({ code }: NodeJS.ErrnoException): Problem {
  return code === 'ENOENT'
    ? { message: 'this trace path does not exist', suggestion: 'check the path, and that the traces were written' }
    : { message: `this trace path cannot be read (${code})`, suggestion: 'check its permissions and its links' };
}

export function tooManyEvents(maxEvents: number): Problem {
  return {
    message: `this trace has more than ${maxEvents} events, so none of them was checked`,
    suggestion: 'raise traces.maxEvents, or split the trace',
  };
}
