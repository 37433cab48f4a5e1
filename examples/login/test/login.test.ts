import { createLogin } from '../src/login.js';
import { testLogin } from './suite.js';

testLogin(createLogin);
