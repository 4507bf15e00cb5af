import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CounterDatabases, CounterLane, Sql } from '#database';
import { Directory } from '#realms';
import { PostgresCounterRepository } from './postgres-counter.repository.js';

/** A database that holds counters. */
export interface CounterHome {
  /** The slug of the realm that has it to itself. Absent for the main database. */
  realm?: string;
  store: PostgresCounterRepository;
  sql: Sql;
}

/** Says in which database a realm's counters are. */
@Injectable()
export class CounterHomes implements OnApplicationShutdown {
  readonly main: CounterHome;
  readonly ofRealms: readonly CounterHome[];
  private readonly lanes: CounterLane[] = [];
  private readonly known = new LRUCache<string, CounterHome>({ max: 10_000 });

  constructor(
    private readonly directory: Directory,
    databases: CounterDatabases,
    store: PostgresCounterRepository,
    sql: Sql,
  ) {
    this.main = { store, sql };
    this.ofRealms = databases.all.map((database) => {
      const { slug, sql } = database;
      const lane = new CounterLane(database);
      this.lanes.push(lane);
      return { realm: slug, store: new PostgresCounterRepository(lane, sql), sql };
    });
  }

  /** A promise only when a realm is first seen, so that the hot path need not wait. */
  of(scope: string): CounterHome | Promise<CounterHome> {
    if (this.ofRealms.length === 0) return this.main;
    return this.known.get(scope) ?? this.lookUp(scope);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.onApplicationShutdown()));
  }

  private async lookUp(scope: string): Promise<CounterHome> {
    const slug = await this.directory.slugOf(scope);
    const home = this.ofRealms.find(({ realm }) => realm === slug) ?? this.main;
    this.known.set(scope, home);
    return home;
  }
}
