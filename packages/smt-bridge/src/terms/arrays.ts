import { type ArraySort, arraySort, printSort, type Sort } from './sorts.js';
import { apply, sortOf, type Term } from './term.js';

function select<Index extends Sort, Element extends Sort>(
  from: Term<ArraySort<Index, Element>>,
  index: Term<Index>,
): Term<Element> {
  const sort = sortOf('select', [from], 'Array');
  sortOf('select', [apply(sort.index, 'index'), index]);
  return apply(sort.element, 'select', from, index);
}

/** Total maps: every index has an element. */
export const array = {
  select,
  store<Index extends Sort, Element extends Sort>(
    into: Term<ArraySort<Index, Element>>,
    index: Term<Index>,
    element: Term<Element>,
  ): Term<ArraySort<Index, Element>> {
    sortOf('store', [select(into, index), element]);
    return apply(into.sort, 'store', into, index, element);
  },
  filled<Index extends Sort, Element extends Sort>(
    index: Index,
    element: Term<Element>,
  ): Term<ArraySort<Index, Element>> {
    const sort = arraySort(index, element.sort);
    return apply(sort, `(as const ${printSort(sort)})`, element);
  },
};
