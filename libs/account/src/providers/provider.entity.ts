import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('login_provider')
export class LoginProvider {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'realm_id' }) realmId!: string;
  @Column('text') slug!: string;
  @Column('text', { name: 'display_name' }) displayName!: string;
  @Column('text') issuer!: string;
  @Column('text', { name: 'client_id' }) clientId!: string;
  /** Encrypted. */
  @Column('text', { name: 'client_secret' }) clientSecret!: string;
  @Column('text', { array: true }) scopes!: string[];
  @Column('boolean', { name: 'auto_create_users' }) autoCreateUsers!: boolean;
}

/** That a provider's subject is one of our users. */
@Entity('external_login')
export class ExternalLogin {
  @PrimaryColumn('uuid', { name: 'provider_id' }) providerId!: string;
  @PrimaryColumn('text') issuer!: string;
  @PrimaryColumn('text') subject!: string;
  @Column('uuid', { name: 'realm_id' }) realmId!: string;
  @Column('uuid', { name: 'user_id' }) userId!: string;
}
