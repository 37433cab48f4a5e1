import { Unsupported } from '../../../ir/unsupported.js';
import { importOf } from '../source/imports.js';
import { perScript, type Script } from '../source/script.js';
import { bare, keyOf, type Node } from '../source/syntax.js';
import { resolve } from './resolve.js';

const BUILT_INS = /^(Math|Number|BigInt|String|Boolean|Array|Object|Set|Map|isNaN|isFinite)$/;
const MUTATORS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|add|set|delete|clear)$/;

/** A write to a built-in, or into something that comes from a relative import. */
const patchIn = perScript((script): Node | undefined => {
  const isShared = (expression: Node): boolean => {
    const node = bare(expression);
    if (node.type === 'MemberExpression') return BUILT_INS.test(keyOf(node) ?? '') || isShared(node.object);
    if (node.type === 'CallExpression')
      return script.globalName(node.callee) === 'require' && /^.\./.test(script.text(node.arguments[0] ?? node));
    if (node.type !== 'Identifier') return false;
    const declaration = script.scopes.bindingOf(node).declarations[0]?.node;
    if (!declaration) return BUILT_INS.test(node.name);
    const { init } = declaration.type === 'VariableDeclarator' ? declaration : { init: undefined };
    return init
      ? init.end <= node.start && isShared(init)
      : importOf(script, declaration)?.specifier.startsWith('.') === true;
  };
  return script.scopes.nodes.find((node) => {
    if (node.type === 'MemberExpression') return script.isWritten(node) && isShared(node);
    if (node.type !== 'CallExpression') return false;
    const [callee, [first]] = [bare(node.callee), node.arguments];
    if (/^(Object\.(assign|define\w+)|Reflect\.set)$/.test(script.globalName(callee) ?? ''))
      return first && isShared(first);
    return (
      callee.type === 'MemberExpression' &&
      MUTATORS.test(keyOf(callee) ?? '') &&
      isShared(callee.object) &&
      !isFunctionOfModule(script, callee)
    );
  });
});

function isFunctionOfModule(script: Script, callee: Node): boolean {
  try {
    return resolve(script, callee)?.kind === 'function';
  } catch (thrown) {
    if (thrown instanceof Unsupported) return false;
    throw thrown;
  }
}

/** A function of another file is lowered without a look at this one, which must therefore leave its world alone. */
export function ensureUnpatched(script: Script): void {
  const patch = patchIn(script);
  if (patch)
    throw script.refusal(
      patch,
      'a change to something that an imported function may rely on',
      'move the change to another file',
    );
}
