import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn, type Relation } from 'typeorm';
import { User } from '../users/user.entity.js';

@Entity('session')
export class Session {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'realm_id' }) realmId!: string;
  @Column('uuid', { name: 'user_id' }) userId!: string;
  @Column('text', { name: 'token_hash' }) tokenHash!: string;
  @Column('timestamptz', { name: 'signed_in_at' }) signedInAt!: Date;
  @Column('timestamptz', { name: 'expires_at' }) expiresAt!: Date;

  @ManyToOne(() => User)
  @JoinColumn([
    { name: 'realm_id', referencedColumnName: 'realmId' },
    { name: 'user_id', referencedColumnName: 'id' },
  ])
  user!: Relation<User>;
}
