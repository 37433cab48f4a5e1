/** Removes the `switches`, and the `valued` flags with their values. Both expressions match a flag's name. */
export function withoutFlags(args: readonly string[], switches: RegExp, valued: RegExp): string[] {
  return args.filter((arg, index) => {
    const [name = ''] = arg.split('=');
    if (arg.startsWith('-')) return !switches.test(name) && !valued.test(name);
    const flag = args[index - 1] ?? '';
    if (flag.includes('=')) return true;
    return !valued.test(flag) && !(switches.test(flag) && /^(true|false)$/.test(arg));
  });
}

/** Tells flags and their values from the other words, which name files. */
export function splitArgs(
  args: readonly string[],
  takesValue: (flag: string) => boolean,
): { flags: string[]; positionals: string[] } {
  const isFlagOrValue = (arg: string, index: number): boolean => {
    const previous = args[index - 1] ?? '';
    return arg.startsWith('-') || (previous.startsWith('-') && !previous.includes('=') && takesValue(previous));
  };
  return { flags: args.filter(isFlagOrValue), positionals: args.filter((arg, index) => !isFlagOrValue(arg, index)) };
}
