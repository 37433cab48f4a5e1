import { refund } from '../src/refund.js';
import { testRefunds } from './suite.js';

testRefunds(refund);
