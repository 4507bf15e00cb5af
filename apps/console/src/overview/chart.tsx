import 'uplot/dist/uPlot.min.css';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import uPlot from 'uplot';
import { formatNumber } from '../limits/words.js';
import { Time } from '../ui/time.js';
import { type Point, type Tally, TALLY_LABELS, totalOf } from './overview.js';
import { plotOptions, toData } from './plot-options.js';

interface ChartProps {
  points: Point[];
  /** From the bottom of the stack. The same array at each render. */
  tallies: Tally[];
  /** Shown while there is nothing to draw. */
  quiet: string;
}

/** Bars, under their totals. While the pointer is over a bar, the figures are that bar's. */
export function Chart({ points, tallies, quiet }: ChartProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [pointedAt, setPointedAt] = useState<number>();

  useEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const drawn = new uPlot(
      { ...plotOptions(tallies, setPointedAt), ...size() },
      toData([], tallies),
      element,
    );
    plot.current = drawn;
    const resizing = new ResizeObserver(() => drawn.setSize(size()));
    resizing.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const repaint = (): void => drawn.redraw(false);
    scheme.addEventListener('change', repaint);
    return () => {
      scheme.removeEventListener('change', repaint);
      resizing.disconnect();
      drawn.destroy();
    };
  }, [tallies]);

  useEffect(() => plot.current?.setData(toData(points, tallies)), [points, tallies]);

  const pointed = pointedAt === undefined ? undefined : points[pointedAt];
  const summary = tallies.map((tally) => `${TALLY_LABELS[tally]}: ${formatNumber(totalOf(points, tally))}`);
  return (
    <div className="chart">
      <div className="chart-heading">
        <dl className="figures">
          {tallies.map((tally) => (
            <div key={tally}>
              <dt data-tally={tally}>{TALLY_LABELS[tally]}</dt>
              <dd>{formatNumber(totalOf(pointed ? [pointed] : points, tally))}</dd>
            </div>
          ))}
        </dl>
        {pointed && <Time value={pointed.at} />}
      </div>
      <div className="chart-frame" role="img" aria-label={`Bar chart. ${summary.join('. ')}.`}>
        <div ref={frame} />
        {tallies.every((tally) => totalOf(points, tally) === 0) && <p>{quiet}</p>}
      </div>
    </div>
  );
}
