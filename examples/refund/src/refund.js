import { record } from '@isl-lang/trace-collector/record';

/** In cents. The card network takes nothing smaller, except to close a payment. */
const SMALLEST_REFUND = 50;

/**
 * @param {{ paid: number, refunded: number, wanted: number }} request
 * @isl:implements Refund
 */
function computeRefund({ paid, refunded, wanted }) {
  if (wanted <= 0 || refunded < 0) throw Object.assign(new Error('not a refund'), { code: 'INVALID' });
  if (refunded >= paid) throw Object.assign(new Error('all was refunded'), { code: 'NOTHING_LEFT' });
  const amount = Math.min(Math.max(wanted, SMALLEST_REFUND), paid - refunded);
  return { amount, left: paid - refunded - amount };
}

export const refund = record('Refund', computeRefund);
