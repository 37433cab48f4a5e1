/** With SOURCE_DATE_EPOCH set, time stands still, so that the same traces give the same bytes. */
export function now(): number {
  const epoch = process.env.SOURCE_DATE_EPOCH ?? '';
  return /^\d{1,11}$/.test(epoch) ? Number(epoch) * 1000 : Date.now();
}
