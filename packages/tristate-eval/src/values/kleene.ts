import { type Truth, Unknown } from './value.js';

// The tables of evidence's Kleene operators, on unknowns that carry their reason. A test holds the two together.

export function not(truth: Truth): Truth {
  return typeof truth === 'boolean' ? !truth : truth;
}

export function and(left: Truth, right: Truth): Truth {
  if (left === false || right === false) return false;
  return left === true ? right : left;
}

export function or(left: Truth, right: Truth): Truth {
  if (left === true || right === true) return true;
  return left === false ? right : left;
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
