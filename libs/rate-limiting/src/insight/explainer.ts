import { Injectable } from '@nestjs/common';
import type { Client } from '#clients';
import { type Application, Clock, foldAliases, type IpAddress, Keyring, type Realm } from '#kernel';
import { DEFAULT_REALM } from '#realms';
import { Counters } from '../counters/counters.js';
import { GLOBAL_SCOPE, type Target, whoIs } from '../deciding/charges.js';
import { ownerOf, subjectFor, type Who } from '../deciding/subject.js';
import { LimitSettings } from '../settings/limit-settings.js';
import { CounterFinder, type FoundCounter, type Search } from './counter-finder.js';
import { type Bucket, describeCounter, type Viewpoint } from './describe-counter.js';
import { Observer } from './observer.js';
import { readingsOf } from './readings.js';
import { type RecentRefusal, RecentRefusals } from './recent-refusals.js';

/** Whose buckets are wanted. The realm's own mail budget is meant by `app: realm`. */
export interface Inquiry {
  realm: Realm;
  /** Every name by which one person is counted. */
  targets: Target[];
  source?: IpAddress;
  client?: Client;
  app?: Application | 'realm';
  /** All of the realm's, since each can have rules or counters of its own. */
  applications: Application[];
  clients: Client[];
}

export interface Explanation {
  buckets: Bucket[];
  recentRefusals: RecentRefusal[];
}

/** Only a user has trusted devices, and their lane can be full too. */
function hasWayPast({ policy, application }: Bucket, all: Bucket[], { targets }: Inquiry): boolean {
  const isFullLane = (other: Bucket): boolean =>
    other.lane === 'owner' &&
    other.blocked &&
    other.policy === policy &&
    (!other.application || other.application === application);
  return targets.some((target) => typeof target !== 'string') && !all.some(isFullLane);
}

/** Says why someone is refused, and frees them. Neither spends anything. */
@Injectable()
export class Explainer {
  constructor(
    private readonly finder: CounterFinder,
    private readonly refusals: RecentRefusals,
    private readonly observer: Observer,
    private readonly counters: Counters,
    private readonly settings: LimitSettings,
    private readonly keyring: Keyring,
    private readonly clock: Clock,
  ) {}

  async explain(inquiry: Inquiry): Promise<Explanation> {
    const { realm } = inquiry;
    const publicClients = inquiry.clients.filter(({ clientType }) => clientType === 'public');
    const publicSubjects = new Set(
      publicClients.map(({ clientId }) => subjectFor(this.keyring, realm.id, ['client', clientId])),
    );
    const buckets: Bucket[] = [];
    const owners: string[] = [];
    for (const search of this.searchesFor(inquiry)) {
      if (!search.names) owners.push(...search.subjects);
      for (const counter of await this.finder.live(search)) {
        buckets.push(...this.describe(counter, inquiry, publicSubjects.has(ownerOf(counter.subject))));
      }
    }
    for (const bucket of buckets) {
      if (!hasWayPast(bucket, buckets, inquiry)) delete bucket.exceptTrustedDevices;
    }
    buckets.sort((a, b) => Number(b.blocked) - Number(a.blocked) || a.policy.localeCompare(b.policy));

    await this.observer.save();
    return { buckets, recentRefusals: await this.refusals.of(realm.id, owners) };
  }

  /** Other instances remember a refusal for half a second at most. Returns how many live counters it freed. */
  async clear(inquiry: Inquiry): Promise<number> {
    let cleared = 0;
    for (const search of this.searchesFor(inquiry)) cleared += await this.finder.delete(search);
    this.counters.forgetRefusals();
    return cleared;
  }

  private searchesFor(inquiry: Inquiry): Search[] {
    const { realm, targets, source, client, app, clients } = inquiry;
    const wanted: Who[][] = targets.map((target) => [whoIs(target)]);
    if (client) wanted.push([['client', client.clientId]]);
    if (app) wanted.push([app === 'realm' ? ['realm'] : ['app', app.id]]);
    const here: Who | undefined = source && ['source', source.sourceKey];
    if (source && here) {
      const others = clients.filter((other) => other !== client);
      wanted.push(
        [here],
        [['source', source.networkKey]],
        ...others.map(({ clientId }): Who[] => [['client', clientId], here]),
      );
    }

    const search = (scope: string, all: Who[][]): Search => ({
      scope,
      subjects: [...new Set(all.map((parts) => subjectFor(this.keyring, scope, ...parts)))],
    });
    const searches = [search(realm.id, wanted)];
    // A folded address can be another account's own, so only the counters that fold are shared with it.
    const folded = targets
      .flatMap((target) => (typeof target === 'string' ? foldAliases(target) : []))
      .filter((address) => !targets.includes(address))
      .map((address) => [whoIs(address)]);
    if (folded.length > 0)
      searches.push({ ...search(realm.id, folded), names: this.foldingCounters(inquiry) });
    // The installation routes belong to no realm, so only the deployment's own admins see their counters.
    if (here && realm.slug === DEFAULT_REALM) searches.push(search(GLOBAL_SCOPE, [[here]]));
    return searches;
  }

  private foldingCounters({ realm, applications }: Inquiry): string[] {
    return [undefined, ...applications]
      .flatMap((application) => readingsOf(this.settings.of({ realm, application })))
      .filter(({ foldsAliases }) => foldsAliases)
      .map(({ name }) => name);
  }

  /** Under the named application's rules. Else under the realm's, and those of each application that differ. */
  private describe(counter: FoundCounter, inquiry: Inquiry, isPublicClient: boolean): Bucket[] {
    const read = (application?: Application): Bucket[] =>
      describeCounter(counter, this.viewpoint(inquiry, application), isPublicClient, this.clock.now());
    if (inquiry.app) return read(inquiry.app === 'realm' ? undefined : inquiry.app);

    const inRealm = read();
    const isNews = (bucket: Bucket): boolean =>
      !inRealm.some(
        ({ policy, limit, blocked }) =>
          policy === bucket.policy && limit === bucket.limit && blocked === bucket.blocked,
      );
    return [...inRealm, ...inquiry.applications.flatMap(read).filter(isNews)];
  }

  private viewpoint({ realm, source }: Inquiry, application?: Application): Viewpoint {
    const scope = { realm, application };
    return {
      application,
      limits: this.settings.of(scope),
      layerOf: (policy, setting) => this.settings.layerOf(scope, policy, setting),
      isSourceAllowlisted: source !== undefined && this.settings.isAllowlisted(scope, source),
    };
  }
}
