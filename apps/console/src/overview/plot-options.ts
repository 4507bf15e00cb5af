import uPlot from 'uplot';
import type { Point, Tally } from './overview.js';

const COLOURS: Record<Tally, { fill: string; stroke?: string }> = {
  admitted: { fill: '--accent-solid' },
  refused: { fill: '--danger-solid' },
  // Hollow, so that it differs from a refusal by more than its colour.
  wouldBeRefused: { fill: '--warning-soft', stroke: '--warning' },
};
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
);
const DAY_MS = 86_400_000;

/** Read at each draw, so that the chart follows a change between light and dark. */
const token = (name: string) => (): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name);

/** Stacked: each series is as high as it and those before it, and the highest is drawn first. */
export function toData(points: Point[], tallies: Tally[]): uPlot.AlignedData {
  const heights = tallies.map((tally, index) =>
    points.map((point) =>
      point[tally] === 0 ? null : tallies.slice(0, index + 1).reduce((sum, below) => sum + point[below], 0),
    ),
  );
  return [points.map(({ at }) => Date.parse(at)), ...heights.toReversed()];
}

export function plotOptions(tallies: Tally[], onPoint: (index?: number) => void): uPlot.Options {
  const axis = { stroke: token('--text-muted'), font: `11px ${token('--font')()}`, ticks: { show: false } };
  return {
    width: 0,
    height: 0,
    ms: 1,
    padding: [8, 0, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false }, sync: { key: 'traffic' } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    scales: {
      x: {
        range: ({ data: [times] }, first, last) => {
          const half = (last - first) / Math.max(1, times.length - 1) / 2;
          return [first - half, last + half];
        },
      },
      y: { range: (_plot, _least, most: number | null) => [0, Math.max(2, (most ?? 0) * 1.1)] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        space: 90,
        grid: { show: false },
        values: (plot, times, _axis, _space, step) =>
          times.map((time) => {
            const isCutOff = plot.valToPos(time, 'x') > plot.over.clientWidth - 26;
            return isCutOff ? null : (step >= DAY_MS ? DAY : TIME).format(time);
          }),
      },
      {
        ...axis,
        size: 40,
        space: 28,
        incrs: WHOLE_STEPS,
        grid: { stroke: token('--border'), width: 1 },
        values: (_plot, amounts) => amounts.map((amount) => COMPACT.format(amount)),
      },
    ],
    series: [
      {},
      ...tallies.toReversed().map((tally) => {
        const { fill, stroke } = COLOURS[tally];
        return {
          fill: token(fill),
          stroke: token(stroke ?? fill),
          width: stroke ? 1 : 0,
          points: { show: false },
          paths: uPlot.paths.bars?.({ size: [0.7, 32] }),
        };
      }),
    ],
  };
}
