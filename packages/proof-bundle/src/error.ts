/** A mistake of the caller's, or a folder that cannot be used. */
export class BundleError extends Error {
  override readonly name = 'BundleError';

  constructor(
    message: string,
    readonly suggestion: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The code of a failed system call. Its message would name temporary and absolute paths. */
export function systemCodeOf(thrown: unknown): string | undefined {
  const { syscall, code } = Object(thrown) as NodeJS.ErrnoException;
  return syscall === undefined ? undefined : code;
}

const MAX_LISTED = 10;

export function listed(items: readonly string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '';
  return items.slice(0, MAX_LISTED).join(', ') + more;
}
