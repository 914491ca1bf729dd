const Sentry = require('@sentry/node');

// The default integrations are those that report sessions and look at the host.
Sentry.init({
  dsn: `${process.env.COLLECTOR.replace('//', '//key@')}/1`,
  defaultIntegrations: false,
  integrations: [Sentry.kafkaIntegration()],
  tracesSampleRate: 1,
  sendClientReports: false,
  includeServerName: false,
  spotlight: false,
});

// An ES module's way in, which the hooks must see too.
import('kafkajs')
  .then((kafkajs) => require('./traffic.cjs')(kafkajs, (name, work) => Sentry.startSpan({ name }, work)))
  .then(() => Sentry.close());
