// nestjs-prometheus is CommonJS and requires Nest, which is ESM. Jest refuses that, so it is handed the modules.
import 'reflect-metadata';
import { jest } from '@jest/globals';
import * as common from '@nestjs/common';
import * as core from '@nestjs/core';

jest.doMock('@nestjs/common', () => common);
jest.doMock('@nestjs/core', () => core);
