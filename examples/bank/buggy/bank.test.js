import { createBank } from '../src/bank.js';
import { testBank } from '../test/suite.js';
import { move } from './move.js';

testBank((balances) => createBank(balances, move));
