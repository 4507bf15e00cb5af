import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, Not } from 'typeorm';
import { ApiError, notFound } from '#kernel';
import { Session } from '../sessions/session.entity.js';
import { User, type UserKey } from './user.entity.js';

/** Locking, deleting, and ending what a user has been granted. */
@Injectable()
export class Standing {
  constructor(private readonly dataSource: DataSource) {}

  async setLocked(key: UserKey, isLocked: boolean): Promise<User> {
    return this.dataSource.transaction(async (manager) => {
      if (isLocked) await this.keepAnAdmin(key, manager);
      const { affected } = await manager.update(User, { realmId: key.realmId, id: key.id }, { isLocked });
      if (!affected) throw notFound('User');
      if (isLocked) await this.signOutEverywhere(key, manager);
      return manager.findOneByOrFail(User, { realmId: key.realmId, id: key.id });
    });
  }

  /** Every row that belongs to the user goes with it. */
  async delete(key: UserKey): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      await this.keepAnAdmin(key, manager);
      await manager.delete(User, { realmId: key.realmId, id: key.id });
    });
  }

  /** Starts a new epoch, which ends all sessions and half-finished sign-ins. Only `keptSessionId` is carried over. */
  async signOutEverywhere(
    { realmId, id }: UserKey,
    manager: EntityManager,
    keptSessionId?: string,
  ): Promise<void> {
    await manager.increment(User, { realmId, id }, 'epoch', 1);
    await manager.delete(Session, { realmId, userId: id, ...(keptSessionId && { id: Not(keptSessionId) }) });
    if (keptSessionId) await manager.increment(Session, { realmId, id: keptSessionId }, 'epoch', 1);
  }

  /** Locks the admins' rows, so that two admins cannot remove each other at once. */
  async keepAnAdmin({ realmId, id }: UserKey, manager: EntityManager): Promise<void> {
    const admins = await manager.find(User, {
      where: { realmId, isAdmin: true, isLocked: false },
      order: { id: 'ASC' },
      lock: { mode: 'for_no_key_update' },
    });
    if (admins.length === 1 && admins[0]?.id === id) {
      throw new ApiError(
        409,
        'User.LastAdmin',
        'This is the last admin of the realm. Make another one first.',
      );
    }
  }
}
