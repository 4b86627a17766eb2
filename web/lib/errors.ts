export type ScreeErrorCode = 'invalid-argument' | 'stale-id' | 'limit' | 'bad-snapshot' | 'disposed' | 'unsupported';

/** What every bad call throws. The call has changed nothing. */
export class ScreeError extends Error {
  // The minifier renames the class.
  static override readonly name = 'ScreeError';
  override name = 'ScreeError';
  code: ScreeErrorCode;

  constructor(code: ScreeErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
