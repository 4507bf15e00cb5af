// The server's own argon2id library, checking a hash that the server made.
import assert from 'node:assert/strict';
import { verify } from '@node-rs/argon2';
import { PASSWORD } from '../harness/fixtures.js';
import { closedLoop } from '../harness/measure.js';
import { offer } from './agent.js';

offer({ round: (hash, load) => closedLoop(async () => assert.ok(await verify(hash, PASSWORD)), load) });
