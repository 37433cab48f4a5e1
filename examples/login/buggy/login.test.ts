import { createLogin } from '../src/login.js';
import { testLogin } from '../test/suite.js';
import { countFailure } from './lockout.js';

testLogin((store) => createLogin(store, countFailure));
