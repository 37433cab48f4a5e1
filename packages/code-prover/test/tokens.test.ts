import { expect, it } from 'vitest';
import { tokensOf } from '../src/seal/tokens.js';

it("tells Rust's lifetimes from its characters", () => {
  const tokens = tokensOf(`&'a str, /* one */ &'static u8 'x' '\\'' "'//" + 1`, 'a.rs');
  expect(tokens).toEqual(['&', "'a", 'str', '&', "'static", 'u8', "'x'", `'\\''`, `"'//"`, '+', '1']);
});
