import pLimit, { type LimitFunction } from 'p-limit';
import type { Job } from '../checks/answer.js';
import { type CheckOptions, DEFAULT_DEADLINE, MAX_WAITING } from '../options.js';
import { type Answer, refusal } from '../reply.js';
import { CheckProcess } from './check-process.js';

/** A job that is nearly done is cheaper to finish than a new process is to start. */
const GRACE_MS = 2000;

const unavailable = (why: string): Answer => refusal(503, why, 'send the request again later', 'timeout');

/** A bounded queue in front of a few processes, which start when they are needed. */
export class Lane {
  private readonly limit: LimitFunction;
  private readonly idle: CheckProcess[] = [];
  private readonly busy = new Map<CheckProcess, Promise<Answer>>();
  private readonly stopping = new Set<Promise<void>>();
  private isClosed = false;

  constructor(
    size: number,
    private readonly options: CheckOptions,
  ) {
    this.limit = pLimit(size);
  }

  /** `signal` says that the caller has left. */
  async run(job: Job, signal: AbortSignal): Promise<Answer> {
    if (this.limit.pendingCount >= MAX_WAITING) return unavailable(`${MAX_WAITING} requests are waiting already`);
    return this.limit(() =>
      this.isClosed || signal.aborted ? unavailable('the server is shutting down') : this.runNow(job, signal),
    );
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const answer = unavailable('the server is shutting down');
    const timer = setTimeout(() => {
      for (const checker of this.busy.keys()) this.stop(checker, answer);
    }, GRACE_MS);
    await Promise.all(this.busy.values());
    clearTimeout(timer);
    for (const checker of this.idle.splice(0)) this.stop(checker, answer);
    await Promise.all(this.stopping);
  }

  private stop(checker: CheckProcess, answer: Answer): void {
    const stopped = checker.stop(answer).then((): void => void this.stopping.delete(stopped));
    this.stopping.add(stopped);
  }

  private take(): CheckProcess {
    const checker = this.idle.pop() ?? new CheckProcess(this.options);
    return checker.isUsable ? checker : this.take();
  }

  private runNow(job: Job, signal: AbortSignal): Promise<Answer> {
    const [checker, { deadline = DEFAULT_DEADLINE }] = [this.take(), this.options];
    const stopAfter = (milliseconds: number, why: string): NodeJS.Timeout =>
      setTimeout(
        () => this.stop(checker, refusal(422, why, 'send less at once, or raise --deadline', 'timeout')),
        milliseconds,
      );
    const timers = [stopAfter(deadline, `the check took more than ${deadline} ms`)];
    const abandon = (): void => void timers.push(stopAfter(GRACE_MS, 'the caller left'));
    signal.addEventListener('abort', abandon);
    const answer = checker.run(job).finally(() => {
      timers.forEach(clearTimeout);
      signal.removeEventListener('abort', abandon);
      this.busy.delete(checker);
      if (checker.isUsable) this.idle.push(checker);
    });
    this.busy.set(checker, answer);
    return answer;
  }
}
