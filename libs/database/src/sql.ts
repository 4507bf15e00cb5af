import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';

/** For statements that a TypeORM repository cannot express, such as conditional updates and batches. */
@Injectable()
export class Sql {
  constructor(private readonly dataSource: DataSource) {}

  /** The rows that a statement selects or returns. Pass `within` to join its transaction. */
  async rows<Row>(statement: string, parameters: unknown[] = [], within?: EntityManager): Promise<Row[]> {
    const runner = within?.queryRunner ?? this.dataSource.createQueryRunner();
    try {
      return (await runner.query(statement, parameters, true)).records as Row[];
    } finally {
      if (runner !== within?.queryRunner) await runner.release();
    }
  }
}
