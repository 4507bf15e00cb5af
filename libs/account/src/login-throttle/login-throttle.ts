import { Injectable } from '@nestjs/common';
import { InjectMetric, makeCounterProvider } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import type { CallerContext } from '#kernel';
import { Evaluator, type Target } from '#rate-limiting';

const THROTTLED = 'modgud_auth_login_throttled_total';
const SPRAY_DETECTED = 'modgud_auth_login_spray_detected_total';

export const loginMetricProviders = [
  makeCounterProvider({
    name: THROTTLED,
    help: 'Logins refused by a spent bucket.',
    labelNames: ['bucket', 'mode'],
  }),
  makeCounterProvider({ name: SPRAY_DETECTED, help: 'Sources that passed the threshold of failed logins.' }),
];

@Injectable()
export class LoginThrottle {
  constructor(
    private readonly evaluator: Evaluator,
    @InjectMetric(THROTTLED) private readonly throttled: Counter<'bucket' | 'mode'>,
    @InjectMetric(SPRAY_DETECTED) private readonly sprayDetected: Counter,
  ) {}

  /**
   * Called after the password was checked: a wrong one costs 1, a right one 0, and a spent bucket refuses both.
   * So of many parallel guesses only the limit get a verdict, while parallel right logins all pass.
   */
  async admits(caller: CallerContext, target: Target, isCorrect: boolean): Promise<boolean> {
    const { allowed, refusedBy, mode } = await this.evaluator.decide(
      caller,
      'login',
      { target },
      isCorrect ? 0 : 1,
    );
    if (refusedBy) this.throttled.inc({ bucket: 'untrusted', mode });
    if (isCorrect && allowed) return true;

    // A throttled right password comes here too: skipping this step would make it answer sooner than a wrong one.
    if ((await this.evaluator.signal(caller, 'login')) !== undefined) this.sprayDetected.inc();
    return false;
  }
}
