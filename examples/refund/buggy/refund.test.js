import { testRefunds } from '../test/suite.js';
import { refund } from './refund.js';

testRefunds(refund);
