import type { CounterDatabase } from './counter-database.js';
import { ExpressLane } from './express-lane.js';

/** The express lane to a realm's own counter database. It fails until that is open. */
export class CounterLane extends ExpressLane {
  constructor(private readonly database: CounterDatabase) {
    super({ databaseUrl: database.url }, database.sql);
  }

  override async rows<Row extends object>(statement: string, parameters: unknown[]): Promise<Row[]> {
    this.database.requireOpen();
    return super.rows(statement, parameters);
  }
}
