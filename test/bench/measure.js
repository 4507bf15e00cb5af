export function percentile(values, fraction) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * fraction) - 1];
}

export function spread(values) {
  return { median: percentile(values, 0.5), min: Math.min(...values), max: Math.max(...values) };
}

/** Keeps `inFlight` calls under way for `seconds`, and waits for the last ones. */
async function round(call, { inFlight, seconds }) {
  const latencies = [];
  const start = performance.now();
  const worker = async () => {
    for (let sent; (sent = performance.now()) < start + seconds * 1000;) {
      await call();
      latencies.push(performance.now() - sent);
    }
  };
  await Promise.all(Array.from({ length: inFlight }, worker));
  return { rate: (latencies.length * 1000) / (performance.now() - start), latencies };
}

/** After a warm-up, the contenders take turns, and turns at going first, so that a drift favours none. */
export async function compare(calls, load) {
  for (const call of calls) await round(call, load);
  const results = calls.map(() => []);
  const order = [...calls.keys()];
  for (let n = 0; n < load.rounds; n++, order.reverse()) {
    for (const index of order) results[index].push(await round(calls[index], load));
  }
  return results.map((rounds) => {
    const rates = rounds.map(({ rate }) => rate);
    const latencies = rounds.flatMap((result) => result.latencies);
    return { perSecond: percentile(rates, 0.5), p99Ms: percentile(latencies, 0.99), rates };
  });
}
