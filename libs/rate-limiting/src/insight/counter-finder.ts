import { Injectable } from '@nestjs/common';
import { Clock } from '#kernel';
import type { Counter } from '../buckets/bucket.js';
import { CounterHomes } from '../counters/counter-homes.js';

const MOST_LISTED = 500;

/** A subject and all narrower ones under it: `/` is the character after the `.` that joins them. */
const UNDER_SUBJECTS = `unnest($2::text[]) AS wanted (subject) JOIN modgud_auth_rate_limit counter
  ON counter.realm_id = $1 AND counter.subject >= wanted.subject AND counter.subject < wanted.subject || '/'
  AND ($4::text[] IS NULL OR counter.name = ANY ($4))`;

export interface Search {
  /** A realm's id, or the global scope. */
  scope: string;
  subjects: string[];
  /** Given if only the counters of these names are meant. */
  names?: string[];
}

export interface FoundCounter extends Counter {
  subject: string;
  name: string;
}

/** The admin's way to counters: by subject, on the index. */
@Injectable()
export class CounterFinder {
  constructor(
    private readonly homes: CounterHomes,
    private readonly clock: Clock,
  ) {}

  /** The fullest first, since a public client can have a counter for each of very many sources. */
  async live({ scope, subjects, names }: Search): Promise<FoundCounter[]> {
    const { sql } = await this.homes.of(scope);
    return sql.rows(
      `SELECT DISTINCT counter.subject, name, used::float8, at_ms::float8 AS at FROM ${UNDER_SUBJECTS}
       WHERE idle_at_ms > $3 ORDER BY used DESC, name, subject LIMIT ${MOST_LISTED}`,
      [scope, subjects, this.clock.now(), names],
    );
  }

  /** Locks in key order, as decisions do. Returns how many of the counters were live. */
  async delete({ scope, subjects, names }: Search): Promise<number> {
    const { sql } = await this.homes.of(scope);
    const deleted = await sql.rows<{ wasLive: boolean }>(
      `WITH locked AS MATERIALIZED (
         SELECT counter.subject FROM ${UNDER_SUBJECTS} ORDER BY counter.subject, name FOR UPDATE OF counter
       )
       DELETE FROM modgud_auth_rate_limit WHERE realm_id = $1 AND subject = ANY (ARRAY(SELECT subject FROM locked))
         AND ($4::text[] IS NULL OR name = ANY ($4))
       RETURNING idle_at_ms > $3 AS "wasLive"`,
      [scope, subjects, this.clock.now(), names],
    );
    return deleted.filter(({ wasLive }) => wasLive).length;
  }
}
