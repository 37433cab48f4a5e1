import { type Call, type Printer, printReturned, READY, REJECTED } from '../../compiled/replay.js';
import type { RustType } from '../types/types.js';
import { literalOf, localName, pathOf, stringLiteral } from './spelling.js';

/** The first that is in a panic's message names the fault. Any other panic of the library is that of an `expect`. */
export const FAULTS = [
  ['attempt to shift', 'bad shift'],
  ['with overflow', 'overflow'],
  ['attempt to divide by zero', 'division by zero'],
  ['with a divisor of zero', 'division by zero'],
  ['index out of bounds', 'bad index'],
  ['out of range for slice', 'bad index'],
  ['slice index starts at', 'bad index'],
  ['attempted to index slice', 'bad index'],
  ['mid > len', 'bad index'],
  ['min > max', 'bad argument'],
  ['min <= max', 'bad argument'],
  ['step != 0', 'bad argument'],
  ['window size must be non-zero', 'bad argument'],
  ['integer logarithm must be positive', 'bad argument'],
  ['::unwrap()` on a', 'missing value'],
] as const;

const write = (format: string, value: string): string => `isl_out.push_str(&::std::format!("${format}", ${value}));`;

const SHOW_ERROR = `use crate::isl_driver::{Named as _, Nameless as _};
isl_out.push_str(&crate::isl_driver::rejection((&crate::isl_driver::Error(&isl_error)).isl_name()));`;

const PRINTER: Printer = {
  text: (text) => `isl_out.push_str(${stringLiteral(text)});`,
  scalar(value: string, type: RustType): string {
    if (type.kind === 'float') return write('{:016x}', `${value}.to_bits()`);
    const arms = [...(type.variants ?? [])].map(
      ([name, number]) => `${pathOf(type, 'crate::')}::${name} => "${number}"`,
    );
    return write('{}', type.variants ? `match &${value} { ${arms.join(', ')} }` : value);
  },
  field: (value, name) => `(${value}).${name}`,
  optional: (value, whenPresent, whenAbsent) =>
    `if let ::std::option::Option::Some(isl_it) = &${value} { ${whenPresent('isl_it')} } else { ${whenAbsent} }`,
  items: (value, show, between) =>
    `for (isl_at, isl_it) in ${value}.iter().enumerate() { if isl_at > 0 { ${between} } ${show('isl_it')} }`,
};

/**
 * Goes right after the function, where all that is private is in sight. An `impl` can be reached from anywhere.
 * `calls` are those of one function, by their numbers.
 */
export function callerOf(id: number, calls: readonly (readonly [number, Call])[]): string {
  const { unit } = (calls[0] as [number, Call])[1];
  const { parameters, result, mayFail } = unit.signature;
  const arms = calls.map(([number, { args }]) => {
    const values = parameters.map(({ type }, at) => literalOf(args[at], type, 'crate::'));
    return `${number} => isl_show!(${localName(unit)}(${values.join(', ')})),`;
  });
  const returned = printReturned(PRINTER, 'isl_value', result);
  const shown = mayFail
    ? `match isl_value { ::std::result::Result::Ok(isl_value) => { ${returned} } ::std::result::Result::Err(isl_error) => { ${SHOW_ERROR} } }`
    : returned;
  return `
impl crate::isl_driver::Calls<${id}> for () {
fn run(isl_number: ::std::primitive::usize, isl_out: &mut ::std::string::String) {
macro_rules! isl_show { ($call:expr) => { match $call { isl_value => { ${shown} } } } }
match isl_number { ${arms.join('\n')} _ => {} }
} }
`;
}

/** `callers` has the id of each call's caller. An explicit panic starts one of `panicLines`. */
export function mainOf(callers: readonly number[], panicLines: readonly number[]): string {
  const faults = FAULTS.map((pair) => `(${pair.map(stringLiteral).join(', ')})`);
  return `
fn main() { isl_driver::main() }
mod isl_driver {
  use std::io::Write;
  pub trait Calls<const ID: usize> { fn run(number: usize, out: &mut String); }
  const CALLS: &[fn(usize, &mut String)] = &[${callers.map((id) => `<() as Calls<${id}>>::run`).join(', ')}];
  const PANIC_LINES: &[u32] = &[${panicLines.join(', ')}];
  const FAULTS: &[(&str, &str)] = &[${faults.join(', ')}];
  pub struct Error<'a, T>(pub &'a T);
  pub trait Named { fn isl_name(&self) -> String; }
  impl<'a, T: std::fmt::Debug> Named for Error<'a, T> {
    fn isl_name(&self) -> String { std::format!("{:?}", self.0).chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '_' || *c == '-').collect() }
  }
  // Chosen only where the error cannot be shown, since it takes one more reference.
  pub trait Nameless { fn isl_name(&self) -> String { String::new() } }
  impl<'a, 'b, T> Nameless for &'b Error<'a, T> {}
  pub fn rejection(name: String) -> String {
    let plain = ${stringLiteral(REJECTED)};
    if name.is_empty() { plain.to_string() } else { std::format!(r#"{},"code":"{}"}}"#, &plain[..plain.len() - 1], name) }
  }
  fn reply(json: &str) {
    let mut out = std::io::stdout();
    let _ = out.write_fmt(std::format_args!("\\n{}{}\\n", std::env::args().nth(2).unwrap(), json));
    let _ = out.flush();
  }
  pub fn main() {
    std::panic::set_hook(Box::new(|info| {
      let payload = info.payload();
      let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(|it| it.as_str()));
      let message: String = text.unwrap_or("a panic").chars().take(200).map(|c| if c.is_ascii() && !c.is_control() { c } else { ' ' }).collect();
      let is_explicit = info.location().map_or(false, |at| at.column() == 1 && at.file() == file!() && PANIC_LINES.contains(&at.line()));
      let fault = FAULTS.iter().find(|it| message.contains(it.0)).map_or("missing value", |it| it.1);
      let kind = if is_explicit { ["threw", "exception", "panic"] } else { ["faulted", "fault", fault] };
      reply(&std::format!(r#"{{"kind":{:?},{:?}:{:?},"message":{:?}}}"#, kind[0], kind[1], kind[2], message));
    }));
    reply(${stringLiteral(READY)});
    for number in std::env::args().nth(1).unwrap().parse().unwrap()..CALLS.len() {
      let _ = std::panic::catch_unwind(|| {
        let mut out = String::new();
        CALLS[number](number, &mut out);
        reply(&out);
      });
    }
  }
}
`;
}
