// A Nest application as it comes, whose one route returns a 429 without throwing, limiting or logging.
import 'reflect-metadata';
import { Controller, HttpCode, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { offer } from './agent.js';

class Refusal {
  refuse() {
    return { error: 'rate_limited', policy: 'magic-link', dimension: 'target', retryAfterSeconds: 3600 };
  }
}
class Root {}

const method = Object.getOwnPropertyDescriptor(Refusal.prototype, 'refuse');
Reflect.decorate([Post('request'), HttpCode(429)], Refusal.prototype, 'refuse', method);
Reflect.decorate([Controller('api/account/magic-link')], Refusal);
Reflect.decorate([Module({ controllers: [Refusal] })], Root);

const app = await NestFactory.create(Root);
await app.listen(process.env.PORT, '127.0.0.1');
offer({});
