import { type Kleene, kleeneAnd, kleeneNot, kleeneOr } from '@isl-lang/evidence';
import { type Truth, Unknown } from './value.js';

// Kleene's operators on unknowns that carry their reason. Where the answer is unknown, the first reason is kept.

const plain = (truth: Truth): Kleene => (typeof truth === 'boolean' ? truth : undefined);

export function not(truth: Truth): Truth {
  return kleeneNot(plain(truth)) ?? truth;
}

export function and(left: Truth, right: Truth): Truth {
  return kleeneAnd(plain(left), plain(right)) ?? (left === true ? right : left);
}

export function or(left: Truth, right: Truth): Truth {
  return kleeneOr(plain(left), plain(right)) ?? (left === false ? right : left);
}

export function every<Item>(items: Iterable<Item>, test: (item: Item) => Truth): Truth {
  let answer: Truth = true;
  for (const item of items) {
    const truth = test(item);
    if (truth === false) return false;
    if (answer === true && truth instanceof Unknown) answer = truth;
  }
  return answer;
}

export function some<Item>(items: Iterable<Item>, test: (item: Item) => Truth): Truth {
  return not(every(items, (item: Item): Truth => not(test(item))));
}
