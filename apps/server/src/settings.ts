import { type Config, type Environment, parseConfig } from '#config';
import { StartupError } from '#kernel';
import { type DeploymentLimits, parseDeploymentLimits } from '#rate-limiting';

export interface Settings {
  config: Config;
  limits: DeploymentLimits;
}

export function settingsFrom(environment: Environment): Settings {
  const { config, faults: configFaults } = parseConfig(environment);
  const { limits, faults: limitFaults } = parseDeploymentLimits(config.limitVariables);
  const faults = [...configFaults, ...limitFaults];
  if (faults.length > 0)
    throw new StartupError(['Gjallar cannot start with these settings:', ...faults].join('\n  - '));
  return { config, limits };
}
