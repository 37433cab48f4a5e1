import { expect, it } from 'vitest';
import { diffTexts, verdictOf } from '../diff/support.js';

const guarded = (text) => `#ifndef H\n#define H\n#define CAT(a, b) a ## b\n#define TOP 4\n${text}\n#endif\n`;

it.each([
  ['a.h', '#define K 4\nint f(short x) { return x * K; }', '#define K 4 // four\nint f(short x) { return K * x; }'],
  [
    'a.h',
    guarded('#define K 2\nenum e { A, B };\nint g(int);\nint f(unsigned char x) { return x * K + 4; }'),
    guarded('#include <stdlib.h>\nenum e { A, B, C };\nint f(unsigned char x) { return x + x + TOP; }'),
  ],
  [
    'a.h',
    guarded('typedef struct { int a; } T;\nint f(int x) { T t = {x}; return t.a; }'),
    guarded('typedef struct { int b; } U;\nint f(int x) { U t = {x}; return t.b; }'),
  ],
  [
    'a.go',
    'package a\nconst k = 2\nfunc f(x uint) uint { return x / k }',
    'package a\nimport "errors"\nvar ErrNew = errors.New("")\nvar _ error = (error)(nil)\nfunc f(x uint) uint { return x >> 1 }',
  ],
  [
    'a.go',
    'package a\ntype T uint\nfunc f(x T) T { return x / 2 }',
    'package a\ntype T uint\ntype U int\nfunc (U) String() string { return "" }\nfunc (x T) half() T { return x >> 1 }\nfunc f(x T) T { return x.half() }',
  ],
  [
    'a.rs',
    'use std::cmp::min; #[derive(Default)] struct S(u8); impl S { const U: u8 = 1; const K: u8 = 2; fn f(&self) -> u8 { self.0 / Self::K } }',
    '#[derive(Default, Clone)] struct S(u8); impl S { const U: u8 = 1; fn f(&self) -> u8 { self.0 >> 1 } }',
  ],
  [
    'a.zig',
    'const S = struct { n: u8 = 1, const k = 2; fn f(s: S) u8 { return s.n / k; } };',
    'const S = struct { n: u8 = 1, fn f(s: S) u8 { return s.n >> 1; } };',
  ],
])('has no clause for what only a function of %s used, or what is new and idle', async (name, old, next) => {
  expect((await diffTexts(name, old, next)).clauses.map(verdictOf)).toEqual(['proved']);
});

it.each([
  ['a.go', 'package a\nfunc f() {}', '//go:build linux\n\npackage a\nfunc f() {}'],
  [
    'a.h',
    guarded('#define K 3\nint f(int x) { return x <= K; }'),
    guarded('#define K 4\nint f(int x) { return x < K; }'),
  ],
])('has a clause for what %s changes for other files', async (name, old, next) => {
  expect(verdictOf((await diffTexts(name, old, next)).of(`new/${name}`))).toBe('open');
});

it.each([
  ['a.rs', 'pub fn f(x: u8) -> u8 { x HALF }\n#[cfg(test)] mod tests { #[test] fn t() {} }\n#[test] fn u() {}', []],
  [
    'a.zig',
    `pub fn f(x: u8) u8 { return x HALF; }
     test { _ = struct { fn t() void {} }; }
     const S = if (true) struct { fn g() void {} } else void;`,
    ['unchanged'],
  ],
])('leaves the tests of %s out, and finds functions that have moved', async (name, text, others) => {
  const { clauses } = await diffTexts(name, text.replace('HALF', '/ 2'), text.replace('HALF', '>> 1'));
  expect(clauses.map(verdictOf)).toEqual(['proved', ...others]);
});
