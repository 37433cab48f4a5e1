// For the other packages of isl. It may change in any release.
export { type Checkout, withCheckout } from './checkout.js';
