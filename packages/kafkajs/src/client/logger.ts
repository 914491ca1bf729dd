import { applicationTime } from '@x/shared';
import { logLevel } from '../enums.ts';
import type { LogEntry, Logger, logCreator } from '../types/common.ts';

type Label = Exclude<keyof typeof logLevel, 'NOTHING'>;

const CONSOLE_METHODS = { ERROR: 'error', WARN: 'warn', INFO: 'info', DEBUG: 'log' } as const;

function toConsole({ namespace, label, log }: LogEntry): void {
  const message = namespace ? `[${namespace}] ${log.message}` : log.message;
  console[CONSOLE_METHODS[label as Label]](JSON.stringify({ level: label, ...log, message }));
}

export function createLogger(
  configured: logLevel = logLevel.INFO,
  create: logCreator = () => toConsole,
): Logger {
  const forced: logLevel | undefined = logLevel[process.env.KAFKAJS_LOG_LEVEL?.toUpperCase() as Label];
  let shared: logLevel = forced ?? configured;
  const write = create(shared);

  const loggerFor = (namespace: string | undefined, own?: logLevel): Logger => {
    const method = (label: Label) => (message: string, extra?: object) => {
      const level = logLevel[label];
      if (level > (own ?? shared)) return;
      const log = {
        timestamp: new Date(applicationTime()).toISOString(),
        logger: 'kafkajs',
        message,
        ...extra,
      };
      write({ namespace: namespace as string, level, label, log });
    };
    return {
      error: method('ERROR'),
      warn: method('WARN'),
      info: method('INFO'),
      debug: method('DEBUG'),
      namespace: (name, level) => loggerFor(name, forced ?? level),
      setLogLevel(level) {
        shared = level;
      },
    };
  };
  return loggerFor(undefined);
}
