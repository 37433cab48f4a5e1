import type { TestResult } from '../types.js';
import { openChannel } from './channel.js';

interface FileResult {
  testFilePath: string;
  testExecError?: { message?: string };
  failureMessage?: string | null;
  testResults: { ancestorTitles: string[]; title: string; status: string; failureMessages: string[] }[];
}

const channel = openChannel();

function statusOf(status: string): TestResult['status'] {
  return status === 'passed' || status === 'failed' ? status : 'skipped';
}

export default class JestReporter {
  onTestResult(_test: unknown, { testFilePath: file, testExecError, failureMessage, testResults }: FileResult): void {
    channel.send({ type: 'file', file, hollow: true });
    for (const { ancestorTitles, title, status, failureMessages } of testResults) {
      const name = [...ancestorTitles, title].join(' > ');
      channel.send({ type: 'test', status: statusOf(status), name, file, message: failureMessages[0] });
    }
    if (testExecError) {
      const message = testExecError.message || failureMessage?.replace(/.*Test suite failed to run.*/, '');
      channel.send({ type: 'test', status: 'failed', file, message });
    }
  }

  onRunComplete(): void {
    channel.send({ type: 'end' });
  }
}
