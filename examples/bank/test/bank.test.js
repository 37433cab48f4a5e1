import { createBank } from '../src/bank.js';
import { testBank } from './suite.js';

testBank(createBank);
