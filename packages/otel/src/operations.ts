import {
  type Attributes,
  type Context,
  type Histogram,
  type Link,
  type Meter,
  type SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { applicationTime, isError, systemClock } from '@x/shared';
import { IN_SECONDS, OPERATION_NAME, ofError, TOPIC } from './conventions.ts';

interface Start {
  readonly kind: SpanKind;
  readonly parent: Context;
  /** For the span and the metric. Each takes few values. */
  readonly attributes: Attributes;
  /** For the span alone. */
  readonly details: Attributes;
  readonly links?: Link[];
  /** For an operation that is heard of only once it is over. */
  readonly elapsedMs?: number;
}

export interface Operation {
  /** With the operation's span as the active one. */
  readonly context: Context;
  end(error: unknown, found?: Pick<Start, 'attributes' | 'details'>): void;
}

/** Gives each operation a span and a measure of its duration, which agree in their attributes. */
export class Operations {
  readonly #tracer: Tracer;
  readonly #clientDuration: Histogram;
  readonly #processDuration: Histogram;

  constructor(tracer: Tracer, meter: Meter) {
    this.#tracer = tracer;
    this.#clientDuration = meter.createHistogram('messaging.client.operation.duration', {
      ...IN_SECONDS,
      description: 'How long a send, poll, commit, acknowledgement or transaction took.',
    });
    this.#processDuration = meter.createHistogram('messaging.process.duration', {
      ...IN_SECONDS,
      description: 'How long the application took over a record or batch.',
    });
  }

  /** A span for something that takes no time. */
  mark(name: string, { kind, parent, attributes, details, links = [] }: Start): void {
    const options = { kind, links, attributes: { ...attributes, ...details } };
    this.#tracer.startSpan(`${name} ${attributes[TOPIC]}`, options, parent).end();
  }

  start({ kind, parent, attributes, details, links = [], elapsedMs = 0 }: Start): Operation {
    const { [OPERATION_NAME]: name, [TOPIC]: topic } = attributes;
    const startedAt = systemClock.now() - elapsedMs;
    const span = this.#tracer.startSpan(
      topic === undefined ? `${name}` : `${name} ${topic}`,
      {
        kind,
        links,
        attributes: { ...attributes, ...details },
        ...(elapsedMs > 0 && { startTime: applicationTime() - elapsedMs }),
      },
      parent,
    );
    const context = trace.setSpan(parent, span);
    const duration = name === 'process' ? this.#processDuration : this.#clientDuration;
    return {
      context,
      end(error, found) {
        const learnt = { ...found?.attributes, ...ofError(error) };
        duration.record((systemClock.now() - startedAt) / 1000, { ...attributes, ...learnt }, context);
        span.setAttributes({ ...learnt, ...found?.details });
        if (error !== undefined)
          span.setStatus({
            code: SpanStatusCode.ERROR,
            ...(isError(error) && { message: error.message }),
          });
        span.end();
      },
    };
  }
}

/** What stands for a rejection without a reason, since undefined means success. */
export const NO_REASON = null;

/** The SDK keeps no more than this by default. */
export const MOST_LINKS = 128;
