// dd-trace has no setting against looking up its container, so the module that does it is replaced before it loads.
const docker = require.resolve('dd-trace/packages/dd-trace/src/exporters/common/docker.js');
require.cache[docker] = { id: docker, filename: docker, loaded: true, exports: { inject() {} } };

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
