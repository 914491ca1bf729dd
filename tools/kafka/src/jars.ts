import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachedFolder } from './cache.ts';
import { runTool } from './toolchain.ts';
import { atLeast, KAFKA_VERSION } from './versions.ts';

export interface Jars {
  /** Holds the broker, the clients, the tools and what they depend on. */
  readonly folder: string;
  /** For `java -cp`. */
  readonly classpath: string;
  /** The kafka-clients jar, which has the message specs in `common/message/`. */
  readonly clientsJar: string;
}

/** Gets one release of Kafka through Maven, or from the cache. */
export async function resolveJars(version = KAFKA_VERSION): Promise<Jars> {
  const folder = await fetchJars(`kafka-${version}`, pomFor(version));
  return { folder, classpath: join(folder, '*'), clientsJar: join(folder, `kafka-clients-${version}.jar`) };
}

/** The folder with the jars that a Maven project depends on. */
export async function fetchJars(name: string, pom: string): Promise<string> {
  const home = await cachedFolder(name, pom, async (draft) => {
    await writeFile(join(draft, 'pom.xml'), pom);
    const copy = ['dependency:copy-dependencies', '-DincludeScope=runtime', '-DoutputDirectory=libs'];
    await runTool('mvn', ['--batch-mode', '--quiet', ...copy], draft);
  });
  return join(home, 'libs');
}

function pomFor(version: string): string {
  const scala = atLeast(version, 2, 4) ? '2.13' : '2.12';
  const dependencies = [
    dependency('org.apache.kafka', `kafka_${scala}`, version),
    // Connect would bring a web server with it.
    dependency('org.apache.kafka', 'kafka-tools', version, ['connect-runtime', 'kafka-log4j-appender']),
    dependency('org.slf4j', 'slf4j-api', '1.7.36'),
    dependency('org.slf4j', 'slf4j-simple', '1.7.36'),
  ];
  // The ZooKeeper client that these releases bring cannot resolve an address on Java 14 and later.
  if (atLeast(version, 2) && !atLeast(version, 2, 4)) {
    dependencies.push(dependency('org.apache.zookeeper', 'zookeeper', '3.5.9', ['slf4j-log4j12']));
  }
  return pomOf(dependencies);
}

export function pomOf(dependencies: readonly string[]): string {
  return `<project>
<modelVersion>4.0.0</modelVersion><groupId>xkafka</groupId><artifactId>jars</artifactId><version>1</version>
<dependencies>${dependencies.join('\n')}</dependencies>
</project>`;
}

export function dependency(group: string, artifact: string, version: string, without: string[] = []): string {
  const named = (owner: string, name: string) =>
    `<groupId>${owner}</groupId><artifactId>${name}</artifactId>`;
  const exclusions = without.map((name) => `<exclusion>${named('*', name)}</exclusion>`).join('');
  return `<dependency>${named(group, artifact)}<version>${version}</version><exclusions>${exclusions}</exclusions></dependency>`;
}
