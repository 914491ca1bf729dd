/** Calls `send` once for each millisecond, `count` times, and resolves when all the promises that it gave have. */
export function paced(count, send) {
  return new Promise((resolve, reject) => {
    let sent = 0;
    let acknowledged = 0;
    const onAcknowledged = () => {
      if (++acknowledged === count) resolve();
    };
    const start = performance.now();
    const timer = setInterval(() => {
      const due = Math.min(count, Math.floor(performance.now() - start));
      for (; sent < due; sent++) send().then(onAcknowledged, reject);
      if (sent === count) clearInterval(timer);
    }, 1);
  });
}
