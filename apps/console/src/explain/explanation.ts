import type { Lane } from '../limits/lanes.js';
import type { Usage } from '../limits/meter.js';

/** Whose buckets are wanted. It is also the page's query string. */
export type Subject = Partial<Record<'target' | 'source' | 'clientId' | 'appId', string>> & {
  realmBudget?: true;
};

export interface Bucket extends Usage {
  policy: string;
  dimension: string;
  pool?: string;
  lane?: Lane | 'owner';
  blocked: boolean;
  exceptTrustedDevices?: true;
  retryAfterSeconds: number;
  ruleFrom: string;
  application?: string;
}

export interface Refusal {
  timestamp: string;
  policy: string;
  dimension: string;
  ipAddress: string;
  count: number;
  mode: 'enforce' | 'log-only';
}

export interface Explanation {
  user?: {
    id: string;
    userName: string;
    email: string;
    emailVerified: boolean;
    isLocked: boolean;
    hasPassword: boolean;
  };
  buckets: Bucket[];
  recentRefusals: Refusal[];
}

export function subjectIn(search: URLSearchParams): Subject | undefined {
  if (search.has('realmBudget')) return { realmBudget: true };
  const field = (['target', 'source', 'clientId', 'appId'] as const).find((name) => search.get(name));
  return field && { [field]: search.get(field) };
}

export function linkTo(subject: Subject): string {
  const fields = Object.entries(subject).map(([name, value]) => [name, String(value)]);
  return `/explain?${new URLSearchParams(fields).toString()}`;
}

/** Only a guess at what is meant. The server says whether it is a valid address. */
export function personOrSource(text: string): Subject {
  return /^(\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(\/\d+)?$/i.test(text)
    ? { source: text }
    : { target: text };
}
