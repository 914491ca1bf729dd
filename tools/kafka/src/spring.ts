import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedFolder } from './cache.ts';
import { dependency, fetchJars, pomOf } from './jars.ts';
import { runTool } from './toolchain.ts';
import { KAFKA_VERSION } from './versions.ts';

const SPRING_KAFKA_VERSION = '4.2.0';
const SOURCE = fileURLToPath(new URL('../java/SpringDeadLetters.java', import.meta.url));

/** The class path of the program `SpringDeadLetters`, which is built on first use. */
export async function springClasspath(): Promise<string> {
  const pom = pomOf([
    dependency('org.springframework.kafka', 'spring-kafka', SPRING_KAFKA_VERSION),
    dependency('org.apache.kafka', 'kafka-clients', KAFKA_VERSION),
  ]);
  const jars = join(await fetchJars('spring-kafka', pom), '*');
  const classes = await cachedFolder('spring-program', jars + (await readFile(SOURCE)), (draft) =>
    runTool('javac', ['--release', '17', '-proc:none', '-cp', jars, '-d', draft, SOURCE]),
  );
  return [classes, jars].join(delimiter);
}
