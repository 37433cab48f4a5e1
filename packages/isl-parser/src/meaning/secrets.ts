import { fieldsOf } from './bind-names.js';
import type { Spec } from './model.js';
import { isMarkedSecret } from './type-tools.js';

/** What specs mark as secret: fields by their names, and whole results by the names of their behaviors. */
export function secretsOf(specs: readonly Spec[]): { fields: string[]; results: string[] } {
  const behaviors = specs.flatMap((spec) => spec.behaviors);
  const hasSecretInput = behaviors.some(
    ({ input }) => isMarkedSecret(input) || [...fieldsOf(input).values()].some(({ flags }) => flags.has('secret')),
  );
  const ofSecretInputs = behaviors.flatMap(({ input }) => (isMarkedSecret(input) ? [...fieldsOf(input).keys()] : []));
  return {
    // Arguments that were recorded without their names are in `args`, and any of them may be the secret one.
    fields: [
      ...specs.flatMap(({ secretFields }) => secretFields),
      ...ofSecretInputs,
      ...(hasSecretInput ? ['args'] : []),
    ],
    results: behaviors.filter(({ success }) => isMarkedSecret(success)).map(({ name }) => name),
  };
}
