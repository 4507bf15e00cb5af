import { Get, HttpCode, Param, Post } from '@nestjs/common';
import { type JobRun, JobRunner, type Page } from '#database';
import { ApiError, notFound } from '#kernel';
import { Sweep, SWEEP_JOB } from '#rate-limiting';
import { AdminController } from '../admin-controller.js';

interface JobView {
  key: string;
  schedule: string;
  lastRun?: JobRun;
}

/** Jobs belong to the deployment, so the admins of every realm see the same ones. */
@AdminController('jobs')
export class JobsController {
  constructor(
    private readonly runner: JobRunner,
    private readonly sweep: Sweep,
  ) {}

  @Get()
  async list(): Promise<Page<JobView>> {
    return { items: [await this.view()], totalCount: 1 };
  }

  /** Answers when the run is over. */
  @Post(':key/trigger')
  @HttpCode(200)
  async trigger(@Param('key') key: string): Promise<JobView> {
    if (key !== SWEEP_JOB) throw notFound('Job');
    if (!(await this.sweep.run())) throw new ApiError(409, 'Job.Running', 'The job is running already.');
    return this.view();
  }

  private async view(): Promise<JobView> {
    return { key: SWEEP_JOB, schedule: 'hourly', lastRun: await this.runner.lastRun(SWEEP_JOB) };
  }
}
