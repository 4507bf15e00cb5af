import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('api')
export class ApiEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'realm_id' }) realmId!: string;
  @Column('text') audience!: string;
  @Column('text', { array: true }) scopes!: string[];
}
