import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('account')
export class User {
  @PrimaryColumn('uuid', { name: 'realm_id' }) realmId!: string;
  @PrimaryColumn('uuid') id!: string;
  /** Normalised. */
  @Column('text') email!: string;
  @Column('boolean', { name: 'email_verified' }) emailVerified!: boolean;
  @Column('text', { name: 'user_name' }) userName!: string;
  /** The user name, normalised. */
  @Column('text', { name: 'user_name_key' }) userNameKey!: string;
  @Column('text', { name: 'first_name', nullable: true }) firstName!: string | null;
  @Column('text', { name: 'last_name', nullable: true }) lastName!: string | null;
  @Column('text', { name: 'password_hash', nullable: true }) passwordHash!: string | null;
  @Column('text', { array: true }) roles!: string[];
  @Column('boolean', { name: 'is_admin' }) isAdmin!: boolean;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
}

export type Profile = Omit<User, 'realmId' | 'userNameKey' | 'passwordHash'> & { hasPassword: boolean };

/** What the user and an admin may see. */
export function toProfile(user: User): Profile {
  const { id, userName, email, emailVerified, firstName, lastName, roles, isAdmin, createdAt } = user;
  const hasPassword = user.passwordHash !== null;
  return { id, userName, email, emailVerified, firstName, lastName, roles, isAdmin, hasPassword, createdAt };
}
