function replace(path, exports) {
  const filename = require.resolve(`dd-trace/packages/dd-trace/src/${path}`);
  require.cache[filename] = { id: filename, filename, loaded: true, exports };
}

// dd-trace has no setting against looking up its container, or against the counters that its metrics client reports.
replace('exporters/common/docker.js', { inject() {} });
replace('dogstatsd.js', { CustomMetrics: class {} });

Object.assign(process.env, {
  DD_TRACE_AGENT_URL: process.env.COLLECTOR,
  DD_INSTRUMENTATION_TELEMETRY_ENABLED: 'false',
  DD_REMOTE_CONFIGURATION_ENABLED: 'false',
  DD_FEATURE_FLAGS_ENABLED: 'false',
  DD_CRASHTRACKING_ENABLED: 'false',
  DD_RUNTIME_METRICS_ENABLED: 'false',
  DD_TRACE_GIT_METADATA_ENABLED: 'false',
  DD_TRACE_STARTUP_LOGS: 'false',
  DD_CODE_ORIGIN_FOR_SPANS_ENABLED: 'false',
  DD_DATA_STREAMS_ENABLED: 'true',
});
const tracer = require('dd-trace').init({ service: 'shop', plugins: false }).use('kafkajs');

// The spans are sent before the process exits.
require('./traffic.cjs')(require('kafkajs'), (name, work) => tracer.trace(name, work));
