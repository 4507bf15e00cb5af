export interface AuthEvent {
  realmId: string;
  eventType: `${'account' | 'admin' | 'login' | 'oauth' | 'security'}.${string}`;
  /** Whose account it is about. */
  userId?: string;
  /** Who made an admin's change. */
  actor?: string;
  ipAddress?: string;
  reasonCode?: string;
  count?: number;
  /** What an admin changed, as its path in the API, and the names of the fields. Never their values. */
  resource?: string;
  fields?: string[];
}

export type AuthLogItem = Omit<AuthEvent, 'realmId'> & { timestamp: Date };
