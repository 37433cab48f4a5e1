const SECONDS = /^\d{1,11}$/;

/** With SOURCE_DATE_EPOCH set, time stands still, so that the same traces give the same bytes. */
export function now(): number {
  const epoch = process.env.SOURCE_DATE_EPOCH ?? '';
  return SECONDS.test(epoch) ? Number(epoch) * 1000 : Date.now();
}

/** Whether SOURCE_DATE_EPOCH is set to something that is no time. */
export function ignoredEpoch(): boolean {
  return !SECONDS.test(process.env.SOURCE_DATE_EPOCH || '0');
}
