// Runs the built-in Z3 in a thread: each message is SMT-LIB text, and is answered with what Z3 printed.
// It is JavaScript, checked by tsc, so that Node can load it from the sources and from the build alike.
const { parentPort } = require('node:worker_threads');

/**
 * @typedef {object} Z3
 * @property {Uint8Array} HEAPU8
 * @property {(size: number) => number} _malloc
 * @property {(pointer: number) => void} _free
 * @property {() => number} _Z3_mk_config
 * @property {(config: number) => number} _Z3_mk_context
 * @property {(context: number) => void} _set_noop_error_handler
 * @property {(name: string, returns: 'string', types: string[], args: number[]) => string} ccall
 */

/** @type {(overrides: object) => Promise<Z3>} */
// @ts-expect-error Only the package's wrapper has types, and it takes longer to load.
const load = require('z3-solver/build/z3-built.js');

/**
 * The wrapper's `eval_smtlib2_string` frees its input while Z3 still reads it, so the text is passed by hand.
 * @param {Z3} z3
 * @param {number} context
 * @param {string} commands
 * @returns {string}
 */
function evaluate(z3, context, commands) {
  const bytes = Buffer.from(`${commands}\0`);
  const pointer = z3._malloc(bytes.length) >>> 0;
  if (pointer === 0) throw new Error('out of memory');
  z3.HEAPU8.set(bytes, pointer);
  const printed = z3.ccall('Z3_eval_smtlib2_string', 'string', ['number', 'number'], [context, pointer]);
  z3._free(pointer);
  return printed;
}

load({ print() {}, printErr() {} }).then((z3) => {
  const context = z3._Z3_mk_context(z3._Z3_mk_config());
  z3._set_noop_error_handler(context);
  parentPort?.on('message', (commands) => parentPort?.postMessage(evaluate(z3, context, commands)));
});
