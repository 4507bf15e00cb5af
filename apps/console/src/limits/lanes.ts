/** In the order in which a request tries them. */
export const LANES = ['anyone', 'trusted', 'light', 'challenge'] as const;
export type Lane = (typeof LANES)[number];

export interface LaneUsage {
  lane: Lane;
  used: number;
  limit: number;
}

export const LANE_LABELS: Record<Lane, string> = {
  anyone: 'Anyone',
  trusted: 'Trusted devices',
  light: 'Light sources',
  challenge: 'Challenges',
};

/** As the server divides it: rounded down, with what is left for the first lane that has a share. */
export function partOf(whole: number, percents: Record<Lane, number>, lane: Lane): number {
  const rounded = (name: Lane): number => Math.floor((whole * percents[name]) / 100);
  const rest = whole - LANES.reduce((sum, name) => sum + rounded(name), 0);
  return rounded(lane) + (lane === LANES.find((name) => percents[name] > 0) ? rest : 0);
}
