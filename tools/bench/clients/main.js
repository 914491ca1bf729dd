// Runs one job with one Node client and prints what it measured; `Job` in ../src/job.ts is the contract.
// These files are JavaScript, because stripping types would add to every client's memory and start-up.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const WARM_UP_MS = 1000;
/** A slow producer is given fewer records, so that it takes about this long. */
const MEASURE_MS = 3000;
const OUTSTANDING = 10_000;

const [name, home, json] = process.argv.slice(2);
const job = JSON.parse(json);
const adapter = await import(`./${name}.js`);
const importStart = performance.now();
const client = await adapter.load(createRequire(join(home, 'package.json')), job);
const importMs = performance.now() - importStart;

function startMeter() {
  const cpu = process.cpuUsage();
  const start = performance.now();
  return () => {
    const { user, system } = process.cpuUsage(cpu);
    return { cpuUs: user + system, seconds: (performance.now() - start) / 1000 };
  };
}

/** Gives the samples in turn, for ever. */
function sampleSource() {
  const bytes = readFileSync(job.samples);
  const samples = [];
  for (let at = 0; at < bytes.length; at += job.keyBytes + job.valueBytes) {
    const value = at + job.keyBytes;
    samples.push({ key: bytes.subarray(at, value), value: bytes.subarray(value, value + job.valueBytes) });
  }
  let index = 0;
  return () => samples[index++ % samples.length];
}

function sendEach(producer, count, next) {
  return new Promise((resolve, reject) => {
    let sent = 0;
    let acknowledged = 0;
    const send = () => {
      sent++;
      producer.send(next()).then(onAcknowledged, reject);
    };
    const onAcknowledged = () => {
      if (++acknowledged === count) resolve();
      else if (sent < count) send();
    };
    while (sent < Math.min(count, OUTSTANDING)) send();
  });
}

async function produce() {
  const next = sampleSource();
  const producer = await client.producer();
  const send = (count) =>
    job.api === 'send' ? sendEach(producer, count, next) : producer.sendAll(count, next);
  const step = job.fullWarmUp ? job.count : Math.min(job.count, OUTSTANDING);
  await send(1);
  let warm = 0;
  const start = performance.now();
  for (; warm < job.count && performance.now() - start < WARM_UP_MS; warm += step) await send(step);
  const affordable = Math.ceil((warm * MEASURE_MS) / (performance.now() - start));
  const records = Math.min(job.count, Math.max(affordable, 2 * step));

  const stop = startMeter();
  await send(records);
  const measured = stop();
  await producer.close();
  return { ...measured, records, written: 1 + warm + records };
}

/** Reads the topic from its start in a new group, to its end or for `limitMs` from the first record. */
async function readTopic(group, limitMs) {
  const { promise, resolve } = Promise.withResolvers();
  let records = 0;
  let bytes = 0;
  let timer;
  const stop = startMeter();
  const finish = () => resolve({ ...stop(), records, bytes });
  const close = await client.consume(group, (key, value) => {
    if (records === 0 && limitMs) timer = setTimeout(finish, limitMs);
    bytes += key.length + value.length;
    if (++records === job.count) finish();
  });
  const measured = await promise;
  clearTimeout(timer);
  await close();
  return measured;
}

async function consume() {
  await readTopic(`${job.group}-warm`, job.fullWarmUp ? 0 : WARM_UP_MS);
  const delay = monitorEventLoopDelay({ resolution: 5 });
  delay.enable();
  return { ...(await readTopic(job.group)), stallMs: delay.max / 1e6 };
}

async function serial() {
  const next = sampleSource();
  const producer = await client.producer();
  for (let index = 0; index < job.count; index++) await producer.send(next());
  const latenciesMs = [];
  const stop = startMeter();
  for (let index = 0; index < job.count; index++) {
    const start = performance.now();
    await producer.send(next());
    latenciesMs.push(performance.now() - start);
  }
  const measured = stop();
  await producer.close();
  return { ...measured, records: job.count, written: 2 * job.count, latenciesMs };
}

/** A record every millisecond, whose key is its number. The first half warms up. */
async function endToEnd() {
  const next = sampleSource();
  const total = 2 * job.count;
  const sentAt = [];
  const latenciesMs = [];
  let received = 0;
  const producer = await client.producer();
  const close = await client.consume(job.group, (key) => {
    const index = Number(key.toString());
    if (index > job.count) latenciesMs.push(performance.now() - sentAt[index]);
    received++;
  });
  const send = (index) => {
    sentAt[index] = performance.now();
    return producer.send({ key: Buffer.from(String(index)), value: next().value });
  };
  await send(0);
  while (received === 0) await sleep(1);

  const sends = [];
  const start = performance.now();
  for (let index = 1; index <= total; index++) {
    while (performance.now() - start < index) await sleep(1);
    sends.push(send(index));
  }
  await Promise.all(sends);
  while (received <= total) await sleep(1);
  await Promise.all([producer.close(), close()]);
  return { records: latenciesMs.length, written: total + 1, latenciesMs };
}

// The runner reads this process's peak memory, and then ends it; so does the runner's own end.
process.stdin.on('end', () => process.exit()).resume();
const works = { produce, consume, serial, 'end-to-end': endToEnd, import: () => ({ importMs }) };
console.log(JSON.stringify(await works[job.work]()));
